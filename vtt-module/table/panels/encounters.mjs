/** Making, naming, copying, switching and deleting encounters. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import {
  byId,
  freeName,
  opening,
  READY,
  summaryOf,
  withoutUnusedPictures,
} from "../campaign/campaign.mjs";
import { tokenFor } from "../campaign/characters.mjs";
import { scriptOf, staged } from "../campaign/ready.mjs";
import { geometryOf, regridded } from "../map/geometry.mjs";
import { choiceOf, confirm, openDialog } from "./dialog.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Campaign, Character, Data, Encounter } from "../types.js" */

const TITLE = { key: "table.field.title" };
const NO_MAP = { name: "no_map", kind: "toggle", label: { key: "roster.no_map" }, redraws: true };

/** @type {Record<string, Encounter["grid"]>} */
const SCALES = {
  dnd5e: { type: "square", distance: 5, units: "ft" },
  nwod: { type: "square", distance: 1, units: "yd" },
};

/**
 * @param {Table} table
 * @param {string} id  An encounter's, or that of a ready scene which the campaign lacks.
 */
export async function switchTo(table, id) {
  if (byId(table.campaign.encounters, id)) return table.open(id);
  const script = await scriptOf(id);
  table.history.step(staged(table.campaign, script, table.python));
}

/** @param {Pick<Encounter, "grid" | "size">} encounter */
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
  const name = freeName(t("table.encounter.title"), campaign.encounters);
  const games = choiceOf("game", ["dnd5e", "nwod"], (game) => `${game}.name`);
  const blanks = (/** @type {Data} */ { game = encounter.game, no_map }) => {
    const grid = game === encounter.game ? encounter.grid : SCALES[game];
    const canLackMap = game === "nwod";
    return [
      { name: "name", kind: "text", label: TITLE, value: name },
      { ...games, value: encounter.game, redraws: true },
      ...(canLackMap ? [NO_MAP] : []),
      ...(canLackMap && no_map ? [] : mapBlanks({ grid, size: encounter.size })),
      ...companyBlank(campaign, game),
    ];
  };
  openDialog({ title: t("table.encounter.new") }, blanks, (typed) => {
    const [columns, rows] = encounter.size;
    const made = checked(table, { ...SCALES[typed.game], columns, rows, ...typed });
    const memory = typed.no_map ? { no_map: { at: "", data: { on: true } } } : {};
    const isBrought = (/** @type {Character} */ { id, game }) =>
      game === made.game && typed.with_characters?.includes(id);
    const tokens = linedUp(table.campaign.characters.filter(isBrought), made);
    table.history.step(opening(table.campaign, { ...made, memory, tokens }));
  });
}

/**
 * Whom to bring. A ready scene's heroes are ticked only once the GM has taken them elsewhere.
 * @param {Campaign} campaign
 * @param {string} game
 */
function companyBlank({ characters, encounters }, game) {
  const own = encounters.filter(({ id }) => !READY.includes(id));
  const adopted = new Set(own.flatMap((each) => summaryOf(each).characters));
  const able = characters.filter((each) => each.game === game);
  const options = able.map(({ id, name }) => ({ value: id, label: name }));
  const usual = able.filter(({ id, origin }) => !origin || adopted.has(id));
  const value = usual.filter(({ statuses }) => !statuses.includes("dead")).map(({ id }) => id);
  return able.length ? [{ name: "with_characters", kind: "choices", options, value }] : [];
}

/**
 * A token for each character, in rows from the top-left corner.
 * @param {Character[]} characters
 * @param {Encounter} encounter
 */
function linedUp(characters, encounter) {
  const geometry = geometryOf(encounter);
  const step = Math.ceil(Math.max(1, ...characters.map(({ width }) => width)));
  const inRow = Math.max(1, Math.floor((encounter.size[0] - 1) / step));
  return characters.map((character, n) => {
    const place = { x: 1 + (n % inRow) * step, y: 1 + Math.floor(n / inRow) * step };
    const token = { ...tokenFor(character), ...place };
    const [x, y] = geometry.place(geometry.centre(token), token);
    return { ...token, x, y };
  });
}

/** @param {Encounter} encounter */
function settingsBlanks(encounter) {
  const { name, backdrop } = encounter;
  const framing = /** @type {const} */ (["width", "height", "x", "y"]).flatMap((key) => {
    const blank = { name: `picture_${key}`, kind: "number", path: `backdrop.${key}` };
    return backdrop ? { ...blank, value: backdrop[key] } : [];
  });
  const title = { name: "name", kind: "text", label: TITLE, value: name };
  return [title, ...mapBlanks(encounter), ...framing];
}

/** @param {Table} table */
export function editEncounter(table) {
  const { name, game } = table.encounter;
  const look = { title: t("table.encounter.title"), subtitle: name, signal: table.visit.signal };
  openDialog(look, settingsBlanks(table.encounter), (_values, changed) => {
    const present = settingsBlanks(table.encounter).map(({ name, value }) => [name, value]);
    const typed = { ...Object.fromEntries(present), ...changed };
    const { picture_x: x, picture_y: y, picture_width: width, picture_height: height } = typed;
    const { backdrop: now } = table.encounter;
    const framed = now && { ...now, x, y, width, height };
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
  const { earlier: _, ...copy } = { ...encounter, id: randomId(), name, cards: [] };
  history.step(opening(campaign, copy));
}

/** @param {Table} table */
export async function deleteEncounter(table) {
  const { id, name } = table.encounter;
  if (!(await confirm(t("table.encounter.delete"), t("table.encounter.sure", { name })))) return;
  const next = table.campaign.encounters.find((each) => each.id !== id);
  if (next) await table.load(next.id);
  // Undo can bring back only what was loaded.
  await table.saver.load([id], Infinity);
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
