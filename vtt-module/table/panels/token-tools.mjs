/** Adding, copying, changing and deleting tokens. */

import { randomId } from "../../scripts/data.mjs";
import { freeName, sheetOf, withCharacter, withToken } from "../campaign/campaign.mjs";
import { inFreePlaces } from "../map/free-places.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data, TokenData, Point } from "../types.js" */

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
 * @type {(name: string, tokens: TokenData[]) => string}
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
      const { character: _c, former: _f, memory: _m, cells: _l, ...own } = token;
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
 * @param {Partial<TokenData>} changes
 */
export function changeTokens(table, ids, changes) {
  const chosen = new Set(ids);
  const changed = (/** @type {TokenData} */ token) =>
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

/** @type {(table: Table, token: Data) => TokenData} */
function checked({ python, encounter }, token) {
  return python.call("campaign.token", { game: encounter.game, token });
}
