/** Adding, copying, changing and deleting tokens. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { drawField } from "../../scripts/ui/fields.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { freeName, sheetOf, withCharacter, withToken } from "../campaign/campaign.mjs";
import { inFreePlaces } from "../map/free-places.mjs";
import { geometryOf } from "../map/geometry.mjs";
import { choiceOf, openDialog } from "./dialog.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data, Piece, Point } from "../types.js" */

/**
 * Puts tokens in free places round a cell, as one step. Player characters and vampires carry over
 * from the start.
 * @param {Table} table
 * @param {Data[]} drafts  Tokens, without their ids and places.
 * @param {Point} cell
 */
export function addTokens(table, drafts, [x, y]) {
  const named = [...table.encounter.tokens];
  table.python.call("campaign.admit", { tokens: named.length + drafts.length });
  const made = drafts.map((draft) => {
    const wanted = drafts.length > 1 ? numbered(draft.name, named) : draft.name;
    const own = { id: randomId(), name: freeName(wanted, named), x, y };
    const token = checked(table, { ...draft, ...sensesOf(table, draft), ...own });
    named.push(token);
    return token;
  });
  let { campaign } = table;
  for (const token of inFreePlaces(table.encounter, made)) {
    const keep = token.sheet?.character || token.sheet?.vampire ? withCharacter : withToken;
    campaign = keep(campaign, token, randomId());
  }
  table.history.step(campaign);
  table.select(made.map(({ id }) => id));
  table.take("move");
}

/**
 * The first of a group is "Wolf 1", unless a plain "Wolf" is there already.
 * @type {(name: string, tokens: Piece[]) => string}
 */
function numbered(name, tokens) {
  return tokens.some((token) => token.name === name) ? name : `${name} 1`;
}

/**
 * A sheet has its senses in feet, and a token in the map's units.
 * @type {(table: Table, draft: Data) => Data}
 */
function sensesOf({ python, encounter: { grid } }, { sheet }) {
  const senses = ["blindsight", "truesight"].filter((sense) => sheet?.senses?.[sense]);
  const length = (/** @type {number} */ feet) => python.call("host.length", { grid, feet }).length;
  return Object.fromEntries(senses.map((sense) => [sense, length(sheet.senses[sense])]));
}

/**
 * Each copy stands in a free place nearby, with a sheet of its own and nothing remembered.
 * @param {Table} table
 * @param {string[]} ids
 */
export function copyTokens(table, ids) {
  const { campaign, encounter } = table;
  const named = [...encounter.tokens];
  table.python.call("campaign.admit", { tokens: named.length + ids.length });
  const chosen = new Set(ids);
  const copies = encounter.tokens
    .filter(({ id }) => chosen.has(id))
    .map((token) => {
      const { character: _c, memory: _m, cells: _l, ...own } = token;
      const name = freeName(token.name, named);
      const copy = { ...own, id: randomId(), name, sheet: sheetOf(campaign, token) };
      named.push(copy);
      return copy;
    });
  table.edit({ tokens: [...encounter.tokens, ...inFreePlaces(encounter, copies)] });
  table.select(copies.map(({ id }) => id));
}

/**
 * @param {Table} table
 * @param {string[]} ids
 * @param {Partial<Piece>} changes
 */
export function changeTokens(table, ids, changes) {
  const chosen = new Set(ids);
  const changed = (/** @type {Piece} */ token) =>
    chosen.has(token.id) ? { ...token, ...changes } : token;
  table.edit({ tokens: table.encounter.tokens.map(changed) });
}

/**
 * @param {Table} table
 * @param {string[]} ids
 */
export function deleteTokens(table, ids) {
  if (!ids.length) return;
  const { combat, tokens } = table.encounter;
  const gone = new Set(ids);
  const order = combat && table.python.call("campaign.leave", { combat, tokens: ids });
  table.edit({ tokens: tokens.filter(({ id }) => !gone.has(id)), ...order });
}

/**
 * @param {Table} table
 * @param {Piece} token
 */
export function editToken(table, token) {
  const blanks = [
    { name: "name", kind: "text", value: token.name ?? "" },
    { ...choiceOf("side", ["party", "foes"]), value: token.side, optional: true, other: "text" },
    { name: "width", kind: "number", value: token.width ?? 1 },
    { name: "elevation", kind: "number", value: token.elevation ?? 0 },
    { name: "blindsight", kind: "number", value: token.blindsight },
    { name: "hidden", kind: "toggle", value: !!token.hidden },
  ];
  if (sheetOf(table.campaign, token))
    blanks.push({ name: "carries_over", kind: "toggle", value: !!token.character });
  const look = { title: t("table.token.title"), subtitle: token.name, signal: table.visit.signal };
  openDialog(look, blanks, ({ carries_over, ...typed }) => {
    const now = table.token(token.id);
    if (!now) throw new Error(t("table.deleted"));
    const sheet = sheetOf(table.campaign, now);
    const height = typed.width === (now.width ?? 1) ? now.height : typed.width;
    const draft = { ...now, ...typed, height, sheet, character: null, cells: null };
    const edited = onTheMap(table, checked(table, draft));
    const keep = carries_over ? withCharacter : withToken;
    table.history.step(keep(table.campaign, edited, now.character ?? randomId()));
  });
}

/** @type {(table: Table, token: Data) => Piece} */
function checked({ python, encounter }, token) {
  return python.call("campaign.token", { game: encounter.game, token });
}

/** @type {(table: Table, token: Piece) => Piece} */
function onTheMap(table, token) {
  const geometry = geometryOf(table.encounter);
  const [x, y] = geometry.place(geometry.centre(token), token);
  return { ...token, x, y };
}

/**
 * @param {Table} table
 * @param {Piece} token
 * @param {{id: string, label: string}[]} known  Those that the game lets a GM set by hand.
 */
export function editStatuses(table, token, known) {
  const own = (token.statuses ?? []).filter((status) => !known.some(({ id }) => id === status));
  const options = [
    ...known.map(({ id, label }) => ({ value: id, label })),
    ...own.map((value) => ({ value, label: value })),
  ];
  let ticked = token.statuses ?? [];
  const field = { name: "statuses", kind: "choices", label: { key: "table.token.set" }, options };
  const ticks = drawField(field, ticked, (/** @type {string[]} */ now) => {
    const flipped = options.filter(({ value }) => now.includes(value) !== ticked.includes(value));
    const statuses = Object.fromEntries(flipped.map(({ value }) => [value, now.includes(value)]));
    ticked = now;
    const params = { statuses };
    table.seat.send({ type: "play", action: "core.edit_sheet", actor: token.id, params });
  });
  const look = { title: t("table.token.statuses"), subtitle: token.name, kind: "dialog" };
  const panel = openPanel(look, el("div", { class: "pyrules-body" }, ticks));
  table.visit.signal.addEventListener("abort", panel.close);
}
