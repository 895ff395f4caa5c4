/** The table's own entries in a right-click menu, and the menu of tokens to add. */

import { t, words } from "../../scripts/text.mjs";
import { openMenu } from "../../scripts/ui/menu.mjs";
import { openSheet } from "../../scripts/ui/sheet.mjs";
import { sheetOf } from "../campaign/campaign.mjs";
import { sheetFrom } from "../campaign/ready.mjs";
import { geometryOf } from "../map/geometry.mjs";
import { guarded } from "./notices.mjs";
import * as tools from "./token-tools.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data, MenuItem, Piece, Point } from "../types.js" */

const SUGGESTED = ["sheet", "add_token"];

/**
 * Menu items whose labels are under `table.<section>`. A falsy one is left out.
 * @param {string} section
 * @param {Record<string, unknown>} runs
 * @returns {MenuItem[]}
 */
export function itemsOf(section, runs) {
  return Object.entries(runs).flatMap(([name, run]) => {
    if (typeof run !== "function") return [];
    const label = t(`table.${section}.${name}`);
    const look = { icon: `action.${name}`, suggested: SUGGESTED.includes(name) };
    return { label, section: t(`table.${section}.title`), ...look, run: guarded(() => run()) };
  });
}

/**
 * @param {Table} table
 * @param {string | null} id
 */
export function menuItems(table, id) {
  const token = table.token(id);
  if (token) return tokenItems(table, token);
  const { cell, menuAt } = table.pointed;
  return itemsOf("map", {
    add_token: () => openRecruits(table, cell, menuAt),
    select_all: () => table.selectAll(),
  });
}

/**
 * Opens a token's sheet, or for a bare marker its name and size.
 * @param {Table} table
 * @param {string} id
 */
export function openSheetOf(table, id) {
  const token = table.token(id);
  if (!token) return;
  if (sheetOf(table.campaign, token)) openSheet(table.seat, id);
  else tools.editToken(table, token);
}

/**
 * @param {Table} table
 * @param {Piece} token
 */
function tokenItems(table, token) {
  const { id, side, hidden } = token;
  const hasSheet = !!sheetOf(table.campaign, token);
  const { game } = table.encounter;
  const { statuses } = table.python.call("host.presets", { game, options: table.options });
  return itemsOf("token", {
    sheet: hasSheet && (() => openSheet(table.seat, id)),
    statuses: hasSheet && statuses.length > 0 && (() => tools.editStatuses(table, token, statuses)),
    edit: () => tools.editToken(table, token),
    select_side: side && (() => table.selectAll((each) => each.side === side)),
    [hidden ? "reveal" : "hide"]: () => tools.changeTokens(table, [id], { hidden: !hidden }),
    copy: () => tools.copyTokens(table, [id]),
    delete: () => tools.deleteTokens(table, [id]),
  });
}

/**
 * @param {Table} table
 * @param {Point} cell
 * @param {{x: number, y: number}} at
 */
export function openRecruits(table, cell, at) {
  const { game, tokens } = table.encounter;
  /** @type {(section: string, label: string, draft: () => Data) => MenuItem} */
  const item = (section, label, draft) => ({
    section: t(`table.recruits.${section}`),
    label,
    suggested: true,
    run: guarded(() => tools.addToken(table, { name: label, ...draft() }, cell)),
  });
  const characters = table.campaign.characters
    .filter((each) => each.game === game && !tokens.some(({ character }) => character === each.id))
    .map(({ id, name, side, width }) =>
      item("characters", name, () => ({ character: id, side, width, height: width })),
    );
  const away = tokens
    .filter((token) => token.away)
    .map((token) => ({
      section: t("table.recruits.away"),
      label: token.name,
      suggested: true,
      run: guarded(() => bringBack(table, token, cell)),
    }));
  /** @type {Data[]} */
  const people = table.python.call("host.presets", { game }).people;
  const presets = people.map(({ label, data }) =>
    item("presets", words(label), () => ({
      sheet: sheetFrom(table.python, game, data),
      side: data.character ? "party" : "foes",
    })),
  );
  const blanks = [
    item("blank", t("table.recruits.creature"), () => ({
      sheet: sheetFrom(table.python, game, {}),
    })),
    item("blank", t("table.recruits.marker"), () => ({})),
  ];
  const items = [...characters, ...away, ...presets, ...blanks];
  openMenu({ title: t("table.recruits.title"), items }, at);
}

/** @type {(table: Table, token: Piece, cell: Point) => void} */
function bringBack(table, token, [column, row]) {
  const geometry = geometryOf(table.encounter);
  const [x, y] = geometry.place(geometry.centre({ ...token, x: column, y: row }), token);
  tools.changeTokens(table, [token.id], { away: false, x, y, cells: null });
}
