/** The turn tracker: the order, each creature's stats, and the buttons that run the fight. */

import { t, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawIcon } from "./icons.mjs";
import { openPost } from "./post.mjs";
import { afterValue, drawMeter, statusName } from "./stats.mjs";
import { openTokenMenu } from "./token-menu.mjs";

/** @import { Client } from "../client.mjs" */
/** @import { Data, Stat, TrackerRow } from "../types.js" */

/** Matches the id of the action that passes the turn, in either game. */
export const NEXT_TURN = /\.next(_turn)?$/;

/**
 * @typedef {object} Host  What a host adds to the rows.
 * @property {(token: string) => void} [onPick]  Called when a creature's name is clicked.
 * @property {(token: string) => Node | null} [portrait]
 */

/**
 * @param {Client} client
 * @param {Host["onPick"]} [onPick]
 * @param {Host["portrait"]} [portrait]
 */
export function drawTracker(client, onPick, portrait) {
  /** @type {{title: unknown, rows: TrackerRow[], buttons: Data[]}} */
  const { title, rows, buttons } = client.ask("tracker");
  const controls = buttons.map(({ action, label }, n) =>
    // The second click of a double click would cost a creature its turn.
    button(words(label), ({ detail }) => detail !== 2 && client.start(action, null), {
      class: n ? null : "pyrules-primary",
      "data-run": action,
    }),
  );
  const post =
    client.screen.user().gm &&
    button(t("post.title"), () => openPost(client), { class: "pyrules-post-button" });
  return el(
    "section",
    { class: "pyrules pyrules-tracker", "aria-label": t("ui.tracker") },
    el("h2", {}, title ? words(title) : t("ui.no_fight")),
    el(
      "ol",
      {},
      rows.map((row) => drawRow(client, row, { onPick, portrait })),
    ),
    el("footer", {}, controls, post),
  );
}

/**
 * @param {Client} client
 * @param {TrackerRow} row
 * @param {Host} host
 */
function drawRow(client, row, { onPick, portrait }) {
  const { token, name, current, note, side, statuses, stats } = row;
  const icons = statuses.map((status) => {
    const label = statusName(client.mirror.setting.game, status);
    const look = { role: "img", "aria-label": label, title: label };
    return el("i", look, drawIcon(`status.${status}`));
  });
  const who = button([portrait?.(token), el("span", {}, name), ...icons], () => onPick?.(token), {
    class: "pyrules-who",
    "data-part": "name",
  });
  const openBeside = () => {
    const { left, bottom } = opener.getBoundingClientRect();
    openTokenMenu(client, token, { x: left, y: bottom });
  };
  const opener = button("⋮", openBeside, {
    "aria-label": t("tracker.menu", { name }),
    "aria-haspopup": "menu",
    "data-part": "menu",
  });
  const oncontextmenu = (/** @type {MouseEvent} */ event) => {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    openTokenMenu(client, token, { x: event.clientX, y: event.clientY });
  };
  const look = {
    "aria-current": current && "step",
    "data-turn": token,
    "data-side": side,
    "data-dead": statuses.includes("dead"),
  };
  return el(
    "li",
    { ...look, oncontextmenu },
    drawInitiative(client, row),
    who,
    stats.map((stat) => drawStat(client, row, stat)),
    opener,
    note && el("small", {}, client.words(note)),
  );
}

/** @type {(client: Client, row: TrackerRow) => HTMLElement} */
function drawInitiative(client, { token, name, initiative, initiative_action: action }) {
  const shown = initiative === null ? "" : words(Math.floor(initiative));
  if (!action) return el("b", {}, shown);
  const look = { "aria-label": t("tracker.initiative", { name }), "data-part": "initiative" };
  const send = (/** @type {string} */ total) =>
    client.send({ type: "play", action, actor: token, params: { total } });
  return el("b", {}, drawTypedOver(shown, look, send));
}

/** @type {(client: Client, row: TrackerRow, stat: Stat) => HTMLElement} */
function drawStat(client, { token, name }, stat) {
  const { action } = stat;
  const [label, value] = [words(stat.label), words(stat.value)];
  const look = { "aria-label": `${label}: ${name}`, "data-part": stat.name };
  // A user may type after the old number without deleting it, so `20-6` means `-6`.
  const old = new RegExp(`^${value}\\s*(?=[-+−])`);
  const send = (/** @type {string} */ typed) =>
    action &&
    client.send({ type: "play", action, actor: token, params: { typed: typed.replace(old, "") } });
  const input = action && drawTypedOver(value, { ...look, title: t("tracker.typed") }, send);
  return el(
    "span",
    { class: "pyrules-stat", "data-stat": stat.name, title: label },
    !input && drawIcon(`stat.${stat.name}`),
    input || value,
    el("small", {}, afterValue(stat)),
    input && drawMeter(stat),
  );
}

/**
 * A number that the user can type over. The box returns to `shown` as soon as the text is sent, and
 * the next redraw shows the result.
 * @param {string} shown
 * @param {import("./dom.mjs").Attributes} look
 * @param {(typed: string) => unknown} send
 */
function drawTypedOver(shown, look, send) {
  const input = el("input", { type: "text", value: shown, autocomplete: "off", ...look });
  const commit = () => {
    const typed = input.value.trim();
    input.value = shown;
    if (typed && typed !== shown) send(typed);
  };
  input.onfocus = () => input.select();
  // Going to another window does not finish what is being typed.
  input.addEventListener("blur", () => document.hasFocus() && commit());
  input.onkeydown = (event) => {
    const isUntouched = input.value === shown;
    // The host's undo still works here, but its other shortcuts must not fire while someone types.
    if (!(isUntouched && (event.ctrlKey || event.metaKey))) event.stopPropagation();
    if (event.key === "Escape") input.value = shown;
    if (event.key === "Enter") commit();
    if (event.key === "Escape" || event.key === "Enter") input.select();
  };
  return input;
}
