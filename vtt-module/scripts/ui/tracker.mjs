/** The turn tracker: the order, each token's note, and the buttons that run the fight. */

import { t, words } from "../text.mjs";
import { openDigest } from "./digest.mjs";
import { button, el } from "./dom.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Data } from "../types.js" */

/**
 * @param {Seat} seat
 * @param {(token: string) => void} [onPick]  A click on a row.
 */
export function drawTracker(seat, onPick) {
  /** @type {{title: unknown, rows: Data[], buttons: Data[]}} */
  const { title, rows, buttons } = seat.ask("tracker");
  const drawRow = (/** @type {Data} */ { token, name, initiative, current, note }) =>
    el(
      "li",
      { "aria-current": current && "step", "data-turn": token },
      button(
        [
          el("b", {}, initiative === null ? "" : words(Math.floor(initiative))),
          el("span", {}, name),
          note && el("small", {}, seat.words(note)),
        ],
        () => onPick?.(token),
      ),
    );
  const controls = buttons.map(({ action, label }, n) =>
    button(words(label), () => seat.start(action, null), {
      class: n ? null : "pyrules-primary",
      "data-run": action,
    }),
  );
  const digest =
    !!title && seat.screen.user().gm && button(t("ui.digest.title"), () => openDigest(seat));
  return el(
    "section",
    { class: "pyrules pyrules-tracker", "aria-label": t("ui.tracker") },
    el("h2", {}, title ? words(title) : t("ui.no_fight")),
    el("ol", {}, rows.map(drawRow)),
    el("footer", {}, controls, digest),
  );
}
