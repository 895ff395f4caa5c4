/** Draws a card in the reader's language. Its stored data is untrusted, and only ever text. */

import { mayTake, mayUndo, stateOf } from "../cards.mjs";
import { t } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawSteps } from "./working.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Card, Command } from "../types.js" */

/**
 * @param {Seat} seat
 * @param {Card} card
 */
export function drawCard(seat, card) {
  try {
    return drawReadable(seat, card);
  } catch {
    return el("article", { class: "pyrules pyrules-card" }, el("p", {}, t("ui.card.unreadable")));
  }
}

/**
 * @param {Seat} seat
 * @param {Card} card
 */
function drawReadable(seat, card) {
  const user = seat.screen.user();
  const look = {
    class: "pyrules pyrules-card",
    "data-card": card.id,
    "data-undone": !!card.undone,
  };
  if (card.veiled && !user.gm) return el("article", look, el("p", {}, t("ui.card.withheld")));
  const states = /** @type {const} */ (["veiled", "edited", "undone"]).filter(
    (state) => card[state],
  );
  const header = el(
    "header",
    {},
    el("h3", {}, seat.words(card.title), card.actor && el("small", {}, seat.words(card.actor))),
    states.map((state) => el("em", {}, t(`ui.card.${state}`))),
  );
  const plays = card.plays.flatMap(({ overruled, steps }) => [
    overruled.length > 0 &&
      el(
        "p",
        { class: "pyrules-overruled" },
        t("ui.card.overruled", { reasons: seat.words(overruled) }),
      ),
    drawSteps(seat, steps),
  ]);
  return el("article", look, header, plays, drawOffers(seat, card), drawControls(seat, card));
}

/**
 * @param {Seat} seat
 * @param {Card} card
 */
function drawOffers(seat, card) {
  const user = seat.screen.user();
  const open = [...card.offers.entries()].filter(([, offer]) => mayTake(user, card, offer));
  const about = { card: card.id, seen: stateOf(card) };
  return [...Map.groupBy(open, ([, { group }]) => group).values()].map((offers) =>
    el(
      "div",
      { class: "pyrules-offers" },
      offers.map(([offer, { label }]) =>
        sender(seat, seat.words(label), { type: "take", offer, ...about }, "pyrules-primary"),
      ),
      sender(seat, t("ui.card.ignore"), { type: "decline", offer: offers[0][0], ...about }),
    ),
  );
}

/**
 * @param {Seat} seat
 * @param {Card} card
 */
function drawControls(seat, card) {
  const user = seat.screen.user();
  if (!mayUndo(user, card)) return null;
  return el(
    "footer",
    {},
    card.veiled && sender(seat, t("ui.card.release"), { type: "release", card: card.id }),
    user.gm && card.basis && button(t("ui.card.edit"), () => seat.edit(card)),
    sender(seat, t("ui.card.undo"), { type: "undo", card: card.id }),
  );
}

/**
 * A button that cannot be pressed again while its command is under way.
 * @param {Seat} seat
 * @param {string} label
 * @param {Command} command
 * @param {string} [look]
 */
function sender(seat, label, command, look) {
  const element = button(label, send, { class: look });
  async function send() {
    element.disabled = true;
    await seat.send(command).finally(() => (element.disabled = false));
  }
  return element;
}
