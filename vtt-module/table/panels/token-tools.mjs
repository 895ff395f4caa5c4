/** Adding, copying, changing and deleting tokens. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { drawField } from "../../scripts/ui/fields.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { freeName, sheetOf, withCharacter, withToken } from "../campaign/campaign.mjs";
import { CELL, geometryOf } from "../map/geometry.mjs";
import { choiceOf, openDialog } from "./dialog.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data, Piece, Point } from "../types.js" */

const FURTHEST_COPY = 6;

/**
 * A player character or a vampire carries over from the start.
 * @param {Table} table
 * @param {Data} draft  A token, without its id and place.
 * @param {Point} cell
 */
export function addToken(table, draft, [x, y]) {
  const { tokens } = table.encounter;
  const name = freeName(draft.name, tokens);
  table.python.call("campaign.admit", { tokens: tokens.length + 1 });
  const token = checked(table, { ...draft, id: randomId(), name, x, y });
  const keep = token.sheet?.character || token.sheet?.vampire ? withCharacter : withToken;
  table.history.step(keep(table.campaign, onTheMap(table, token), randomId()));
  table.select([token.id]);
  table.take("move");
}

/**
 * Each copy stands in a free cell nearby, with a sheet of its own and nothing remembered.
 * @param {Table} table
 * @param {string[]} ids
 */
export function copyTokens(table, ids) {
  const tokens = [...table.encounter.tokens];
  table.python.call("campaign.admit", { tokens: tokens.length + ids.length });
  const geometry = geometryOf(table.encounter);
  const chosen = new Set(ids);
  const taken = new Set(tokens.map(({ x, y }) => `${x},${y}`));
  const copies = table.encounter.tokens
    .filter(({ id }) => chosen.has(id))
    .map((token) => {
      const { character: _c, memory: _m, cells: _l, ...own } = token;
      const places = around(geometry.centre(token), (token.width ?? 1) * CELL).map((centre) =>
        geometry.place(centre, token),
      );
      const [x, y] = places.find((place) => !taken.has(String(place))) ?? places[0];
      const name = freeName(token.name, tokens);
      const copy = { ...own, id: randomId(), name, x, y, sheet: sheetOf(table.campaign, token) };
      taken.add(`${x},${y}`);
      tokens.push(copy);
      return copy.id;
    });
  table.edit({ tokens });
  table.select(copies);
}

/** @type {(centre: Point, step: number) => Point[]} */
function around([x, y], step) {
  const directions = [1, 0, -1].flatMap((across) => [0, 1, -1].map((down) => [across, down]));
  return Array.from({ length: FURTHEST_COPY }, (_, n) => (n + 1) * step).flatMap((far) =>
    directions.map(([across, down]) => /** @type {Point} */ ([x + across * far, y + down * far])),
  );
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
