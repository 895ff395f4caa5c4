/** Draws a card in the reader's language. Its stored data is untrusted, and only ever text. */

import {
  isWaiting,
  mayResume,
  mayTake,
  mayUndo,
  offerLine,
  offersOf,
  versionOf,
} from "../cards.mjs";
import { t } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { askForNotes, ignoreSecondClicks } from "./prompts.mjs";
import { openPost } from "./post.mjs";
import { drawSteps } from "./working.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Card, Command } from "../types.js" */

/**
 * @param {Seat} seat
 * @param {Card} card
 */
export function drawCard(seat, card) {
  try {
    return ignoreSecondClicks(drawReadable(seat, card));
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
  const heading = [seat.words(card.title), card.label].filter(Boolean).join(": ");
  const header = el(
    "header",
    {},
    el("h3", {}, heading, card.actor && el("small", {}, seat.words(card.actor))),
    states.map((state) => el("em", {}, t(`ui.card.${state}`))),
  );
  const prose = card.prose && el("p", { class: "pyrules-prose" }, String(card.prose));
  const plays = card.plays.flatMap((_, n) => drawPlay(seat, card, n));
  const controls = [drawOffers(seat, card), drawControls(seat, card)];
  return el("article", look, prose, header, plays, ...controls);
}

/**
 * @param {Seat} seat
 * @param {Card} card
 * @param {number} index
 */
function drawPlay(seat, card, index) {
  const { overruled, steps, paused } = card.plays[index];
  const reasons = seat.words(overruled);
  return [
    reasons && el("p", { class: "pyrules-overruled" }, t("ui.card.overruled", { reasons })),
    drawSteps(seat, steps),
    ...drawOfferStates(seat, card, index),
    paused && drawPause(seat, card, index),
  ];
}

/**
 * One line for each group of offers. Only those who may take an offer are told what it is.
 * @param {Seat} seat
 * @param {Card} card
 * @param {number} play
 */
function drawOfferStates(seat, card, play) {
  const user = seat.screen.user();
  return [...Map.groupBy(offersOf(card, play), ({ group }) => group).values()].map((offers) => {
    const [{ state }] = offers;
    const isTheirs = mayTake(user, card, offers[0]);
    const label = { parts: offers.map((each) => each.label), by: " / " };
    const told = isTheirs && state !== "waiting";
    const line = told ? seat.words(offerLine({ state, label })) : t(`card.state.${state}`);
    return el("p", { class: "pyrules-offer-state", "data-state": state }, line);
  });
}

/**
 * @param {Seat} seat
 * @param {Card} card
 * @param {number} index
 */
function drawPause(seat, card, index) {
  const play = card.plays[index];
  const resume = /** @type {const} */ ({ type: "resume", card: card.id, play: index });
  const line = seat.words({ key: "card.paused", args: { question: play.paused?.label } });
  return el(
    "div",
    { class: "pyrules-paused" },
    el("p", { class: "pyrules-offer-state", "data-state": "waiting" }, line),
    mayResume(seat.screen.user(), card, play) &&
      sender(seat, t("card.resume"), resume, "pyrules-primary"),
  );
}

/**
 * @param {Seat} seat
 * @param {Card} card
 */
function drawOffers(seat, card) {
  const user = seat.screen.user();
  const open = [...card.offers.entries()].filter(
    ([, offer]) => isWaiting(offer) && mayTake(user, card, offer),
  );
  const about = { card: card.id, seen: versionOf(card) };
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
  const hasNotes = user.gm && (!card.undone || !!card.prose);
  const notes = hasNotes && button(t("card.notes.button"), () => askForNotes(seat, card));
  if (!mayUndo(user, card)) return notes && el("footer", {}, notes);
  const editable = user.gm && !!(card.editable ?? card.basis);
  return el(
    "footer",
    {},
    notes,
    user.gm && button(t("post.card"), () => openPost(seat, card.id)),
    card.veiled && sender(seat, t("ui.card.release"), { type: "release", card: card.id }),
    editable && button(t("ui.card.edit"), () => seat.edit(card)),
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
