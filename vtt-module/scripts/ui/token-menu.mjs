/** A token's menu on either host: its stats, what it would do now, and the rest by section. */

import { explain, t, words } from "../text.mjs";
import { el } from "./dom.mjs";
import { openMenu } from "./menu.mjs";
import { drawStats, drawStatuses } from "./stats.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Data, MenuItem, Stat, Text } from "../types.js" */

/**
 * @param {Seat} seat
 * @param {string | null} actor  Null for the GM's own actions alone.
 * @param {{x: number, y: number}} at  In the window.
 */
export function openTokenMenu(seat, actor, at) {
  const { screen, mirror } = seat;
  const { stats, statuses, summary, entries } = askForMenu(seat, actor);
  /** @type {MenuItem[]} */
  const actions = entries.map(({ action, label, section, refusals, suggested }) => ({
    label: words(label),
    section: words(section),
    icon: `action.${action.split(".").at(-1)}`,
    suggested,
    reasons: refusals.map((/** @type {Text} */ reason) => seat.words(reason)),
    run: () => seat.start(action, actor),
  }));
  const token = actor && [...mirror.source.tokens()].find(({ id }) => id === actor);
  const details = [
    stats.length > 0 && drawStats(stats),
    statuses.length > 0 && drawStatuses(mirror.setting.game, statuses),
    ...summary.map((line) => el("p", {}, seat.words(line))),
  ];
  const items = [...actions, ...(screen.menuItems?.(actor) ?? [])];
  return openMenu({ title: token ? token.name : t("core.section.gm"), details, items }, at);
}

/**
 * A scene that Python refuses still gets the host's own entries, under the reason.
 * @param {Seat} seat
 * @param {string | null} actor
 * @returns {{stats: Stat[], statuses: string[], summary: unknown[], entries: Data[]}}
 */
function askForMenu(seat, actor) {
  const { screen } = seat;
  try {
    return seat.ask("menu", { actor, targets: screen.targets(), selected: screen.selected() });
  } catch (error) {
    return { stats: [], statuses: [], summary: [explain(error)], entries: [] };
  }
}
