/** Adding, copying, changing and deleting tokens. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { NEXT_TURN } from "../../scripts/ui/tracker.mjs";
import {
  encounterOf,
  freeName,
  sheetOf,
  withCharacter,
  withEncounter,
  withToken,
} from "../campaign/campaign.mjs";
import { writeSlot } from "../campaign/slots.mjs";
import { confirm } from "./dialog.mjs";
import { tellSome } from "./losses.mjs";
import { notify } from "./notices.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data, TokenData, Point } from "../types.js" */

/**
 * Puts tokens in free places round a cell, as one step. Player characters and vampires carry over
 * from the start.
 * @param {Table} table
 * @param {Data[]} drafts  Tokens, without their ids and places.
 * @param {Point | null} cell  With no cell, each token gathers with its own side.
 */
export function addTokens(table, drafts, cell) {
  const [x, y] = cell ?? [0, 0];
  const named = [...table.encounter.tokens];
  const characters = table.campaign.characters.filter(({ game }) => game === table.encounter.game);
  table.python.call("campaign.admit", { tokens: named.length + drafts.length });
  const made = drafts.map((draft) => {
    const wanted = drafts.length > 1 ? numbered(draft.name, named) : draft.name;
    const rivals = carriesOver(draft) ? [...named, ...characters] : named;
    const own = { id: randomId(), name: freeName(wanted, rivals), x, y };
    const token = checked(table, { ...draft, ...sensesOf(table, draft), ...own });
    named.push(token);
    return token;
  });
  let { campaign } = table;
  for (const token of inFreePlaces(table, made, { bySide: !cell })) {
    const keep = carriesOver(token) ? withCharacter : withToken;
    campaign = keep(campaign, token, randomId());
  }
  table.history.step(campaign);
  table.select(made.map(({ id }) => id));
  table.take("move");
}

/** @param {Data} token */
function carriesOver({ sheet }) {
  return !!(sheet?.character || sheet?.vampire);
}

/**
 * The tokens, each moved to the free place nearest to where it stands.
 * @param {Table} table
 * @param {TokenData[]} newcomers
 * @param {{bySide?: boolean}} [how]  With `bySide`, each goes to its own side's half of the map.
 * @returns {TokenData[]}
 */
export function inFreePlaces(table, newcomers, { bySide = false } = {}) {
  const tokens = newcomers.map(({ id, x, y, width = 1, height = 1, side = null }) => {
    return { id, x, y, width, height, side };
  });
  const { cells } = table.client.ask("places", { tokens, by_side: bySide });
  return newcomers.map((token, n) => ({ ...token, x: cells[n][0], y: cells[n][1] }));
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
 * Each copy stands in a free place nearby, with a sheet of its own and no memories.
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
  table.edit({ tokens: [...encounter.tokens, ...inFreePlaces(table, copies)] });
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
 * Asks first if more than one living token would go. One token goes at once, and a notice names it.
 * @param {Table} table
 * @param {string[]} ids
 */
export async function deleteTokens(table, ids) {
  const { signal } = table.visit;
  const doomed = ids.flatMap((id) => table.token(id) ?? []);
  if (!doomed.length) return;
  const names = tellSome(doomed.map(({ name }) => name));
  if (doomed.filter(({ statuses }) => !statuses?.includes("dead")).length > 1) {
    const question = t("table.token.delete_sure", { n: doomed.length, names });
    if (!(await confirm(t("table.token.delete"), question)) || signal.aborted) return;
  } else notify(t("table.token.deleted", { names }), "info");
  const deleting = (/** @type {boolean} */ pass_turn) =>
    table.client.ask("play", { action: "core.deleting", params: { tokens: ids, pass_turn } })
      .outcome;
  // The turn passes in the same step, unless passing the turn rolls or reports something, which
  // needs a card.
  const atOnce = deleting(true);
  const { effects } = atOnce && !atOnce.steps.length ? atOnce : deleting(false);
  let { campaign } = table;
  for (const { value, ...slot } of effects) campaign = writeSlot(campaign, slot, value);
  const gone = new Set(ids);
  const tokens = encounterOf(campaign).tokens.filter(({ id }) => !gone.has(id));
  const hadTheTurn = gone.has(table.encounter.combat?.current ?? "");
  table.history.step(withEncounter(campaign, { tokens }));
  const { combat } = table.encounter;
  if (!hadTheTurn || !combat?.round || combat.current) return;
  const next = table.client.ask("tracker").buttons.find(({ action }) => NEXT_TURN.test(action));
  if (next) table.client.start(next.action, null);
}

/** @type {(table: Table, token: Data) => TokenData} */
function checked({ python, encounter }, token) {
  return python.call("campaign.token", { game: encounter.game, token });
}
