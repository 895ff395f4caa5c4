/** Making, naming, copying, switching and deleting encounters. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { byId, freeName, opening, withoutUnusedPictures } from "../campaign/campaign.mjs";
import { scriptOf, staged } from "../campaign/ready.mjs";
import { geometryOf, regridded } from "../map/geometry.mjs";
import { choiceOf, confirm, openDialog } from "./dialog.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data, Encounter } from "../types.js" */

const TITLE = { key: "table.field.title" };

/**
 * @param {Table} table
 * @param {string} id  An encounter's, or that of a ready scene which the campaign lacks.
 */
export async function switchTo(table, id) {
  const known = byId(table.campaign.encounters, id);
  if (known) return table.history.show({ ...table.campaign, current: id });
  const script = await scriptOf(id);
  table.history.step(staged(table.campaign, script, table.python));
}

/** @param {Encounter} encounter */
function mapBlanks({ grid, size }) {
  return [
    { ...choiceOf("type", ["square", "hex", "gridless"]), value: grid.type },
    { name: "distance", kind: "number", path: "grid.distance", value: grid.distance },
    { ...choiceOf("units", ["ft", "yd", "m"]), value: grid.units },
    { name: "columns", kind: "number", path: "size.0", value: size[0] },
    { name: "rows", kind: "number", path: "size.1", value: size[1] },
  ];
}

/**
 * An empty encounter from what was typed.
 * @param {Table} table
 * @param {Data} typed
 * @returns {Encounter}
 */
function checked(table, { type, distance, units, columns, rows, name, game, backdrop }) {
  const map = { grid: { type, distance, units }, size: [columns, rows], backdrop };
  const draft = { id: randomId(), name: name.trim() || undefined, game, ...map };
  return table.python.call("campaign.encounter", draft);
}

/** @param {Table} table */
export function makeEncounter(table) {
  const { encounter, campaign } = table;
  const blanks = [
    {
      name: "name",
      kind: "text",
      label: TITLE,
      value: freeName(t("table.encounter.title"), campaign.encounters),
    },
    { ...choiceOf("game", ["dnd5e", "nwod"], (game) => `${game}.name`), value: encounter.game },
    ...mapBlanks(encounter),
    { name: "with_characters", kind: "toggle", value: true },
  ];
  openDialog({ title: t("table.encounter.new") }, blanks, (typed) => {
    const made = checked(table, typed);
    const tokens = typed.with_characters ? linedUp(table, made) : [];
    table.history.step(opening(table.campaign, { ...made, tokens }));
  });
}

/**
 * A token for each of the game's characters, in rows from the top-left corner.
 * @param {Table} table
 * @param {Encounter} encounter
 */
function linedUp({ campaign }, encounter) {
  const geometry = geometryOf(encounter);
  const characters = campaign.characters.filter(({ game }) => game === encounter.game);
  const step = Math.ceil(Math.max(1, ...characters.map(({ width }) => width)));
  const inRow = Math.max(1, Math.floor((encounter.size[0] - 1) / step));
  return characters.map(({ id, name, side, width, icon, picture }, n) => {
    const body = { x: 1 + (n % inRow) * step, y: 1 + Math.floor(n / inRow) * step, width };
    const [x, y] = geometry.place(geometry.centre({ ...body, height: width }), body);
    return { id: randomId(), character: id, name, side, icon, picture, x, y, width, height: width };
  });
}

/** @param {Table} table */
export function editEncounter(table) {
  const { name, game, backdrop } = table.encounter;
  const framing = /** @type {const} */ (["width", "height", "x", "y"]).flatMap((key) => {
    const blank = { name: `picture_${key}`, kind: "number", path: `backdrop.${key}` };
    return backdrop ? { ...blank, value: backdrop[key] } : [];
  });
  const blanks = [
    { name: "name", kind: "text", label: TITLE, value: name },
    ...mapBlanks(table.encounter),
  ];
  const look = { title: t("table.encounter.title"), subtitle: name, signal: table.visit.signal };
  openDialog(look, [...blanks, ...framing], (typed) => {
    const { picture_x: x, picture_y: y, picture_width: width, picture_height: height } = typed;
    const { backdrop: now } = table.encounter;
    const framed = now && backdrop ? { ...now, x, y, width, height } : now;
    const map = checked(table, { ...typed, game, backdrop: framed });
    // Rows of hexes lie closer, so unless the GM has said otherwise it takes more to cover a map.
    const spacing = geometryOf(table.encounter).rowHeight / geometryOf(map).rowHeight;
    if (map.size[1] === table.encounter.size[1]) map.size[1] = Math.round(map.size[1] * spacing);
    table.edit({ name: map.name, backdrop: map.backdrop, ...regridded(table.encounter, map) });
  });
}

/**
 * The copy starts with an empty log: undoing a card twice would rob a character twice.
 * @param {Table} table
 */
export function copyEncounter({ history, campaign, encounter }) {
  const name = freeName(encounter.name, campaign.encounters);
  history.step(opening(campaign, { ...encounter, id: randomId(), name, cards: [] }));
}

/** @param {Table} table */
export async function deleteEncounter(table) {
  const { id, name } = table.encounter;
  if (!(await confirm(t("table.encounter.delete"), t("table.encounter.sure", { name })))) return;
  const encounters = table.campaign.encounters.filter((each) => each.id !== id);
  if (!encounters.length) encounters.push(emptied(table));
  const current = encounters[0].id;
  table.history.step(withoutUnusedPictures({ ...table.campaign, encounters, current }));
}

/** @param {Table} table */
function emptied(table) {
  const { game, grid, size } = table.encounter;
  const name = t("table.encounter.title");
  return checked(table, { ...grid, columns: size[0], rows: size[1], name, game });
}
