/** Reads a stored card of any format. */

import { sentence } from "./text.mjs";

/** @import { Card, Offer, Play, Step, Text, Viewer } from "./types.js" */

/** @param {Offer} offer */
export function isWaiting({ state = "waiting" }) {
  return state === "waiting";
}

/**
 * Changes whenever the card's offers do.
 * @param {Card} card
 */
export function versionOf({ plays, offers }) {
  return `${plays.length}/${offers.filter(isWaiting).length}`;
}

/**
 * The offers that one of a card's plays made, but for those passed over for another.
 * @param {Card} card
 * @param {number} play
 * @returns {Offer[]}
 */
function offersOf({ format, plays, offers }, play) {
  const unstated = format === 1 ? plays.length - 1 : 0;
  return offers
    .map((offer) => ({ play: unstated, state: /** @type {const} */ ("waiting"), ...offer }))
    .filter((offer) => offer.play === play && offer.state !== "passed_over");
}

/**
 * A play's steps, worded for what has come of its offers.
 * @param {Card} card
 * @param {number} play
 * @returns {Step[]}
 */
export function stepsOf(card, play) {
  const ignored = offersOf(card, play).filter(({ state }) => state === "ignored");
  const actions = ignored.map(({ action }) => action);
  return card.plays[play].steps.map((step) => ({
    ...step,
    text: wordedIfIgnored(step.text, actions),
  }));
}

/**
 * A sentence that tells of an ignored offer as if it had happened is worded anew, by the key
 * `<the offer's action>.ignored.<the last part of the sentence's key>`.
 * @param {Text} text
 * @param {string[]} actions  Those of the ignored offers.
 */
export function wordedIfIgnored(text, actions) {
  const name = text.key?.split(".").pop();
  const key = actions.map((action) => `${action}.ignored.${name}`).find(sentence);
  return key ? { ...text, key } : text;
}

/**
 * What has come of each group of a play's offers, in words.
 * @param {Card} card
 * @param {number} play
 * @param {(offer: Offer) => unknown} isTheirs  Whether the reader is told what the offer is.
 * @returns {{state: NonNullable<Offer["state"]>, text: Text}[]}
 */
export function outcomesOf(card, play, isTheirs) {
  return [...Map.groupBy(offersOf(card, play), ({ group }) => group).values()].map((offers) => {
    const [{ state = "waiting" }] = offers;
    const offer = { parts: offers.map(({ label }) => label), by: " / " };
    const isNamed = state !== "waiting" && isTheirs(offers[0]);
    const text = isNamed
      ? { key: `card.offer.${state}`, args: { offer } }
      : { key: `card.state.${state}` };
    return { state, text };
  });
}

/**
 * When the earliest play that a correction of this card has to add up was played. That is the
 * card's own time, unless a correction since then has reached further back.
 * @param {Card} card
 * @param {Card[]} log
 */
export function ledgerStart(card, log) {
  const later = log.slice(log.findIndex(({ id }) => id === card.id) + 1);
  const times = later.flatMap(({ corrects }) => corrects?.since ?? []);
  return Math.min(card.plays?.[0]?.at ?? 0, ...times);
}

/**
 * The cards that a correction of this card has to add up, oldest first.
 * @param {Card} card
 * @param {Card[]} log
 */
export function ledgerOf(card, log) {
  const [place, start] = [log.findIndex(({ id }) => id === card.id), ledgerStart(card, log)];
  const isLater = (/** @type {Play} */ play) => (play?.at ?? 0) >= start;
  const earlier = log.slice(0, Math.max(0, place)).filter(({ plays }) => plays.some(isLater));
  return [...earlier, card, ...log.slice(place + 1)];
}

/**
 * As much of a later card as Undo reads. Its working is most of its size.
 * @param {Card} card
 */
export function forTheLedger(card) {
  const { format, id, undone, corrects, natives, packed } = card;
  return format < 3 ? card : { format, id, undone, corrects, natives, packed };
}

/**
 * Whether to draw one of a card's buttons. Python says on the card whom each is for, and checks
 * that again when it is pressed. An earlier format says so only of its offers.
 * @param {Viewer & {id?: string}} user
 * @param {Card} card
 * @param {"undo" | "resume" | "offer"} button
 * @param {number} [index]  Of the play or the offer.
 */
export function mayPress(user, card, button, index) {
  const earlier = button === "offer" && !card.open_to ? [card.offers[Number(index)].to] : [];
  const players = card.open_to?.[index === undefined ? button : `${button} ${index}`] ?? earlier;
  const isTheirs = players.some((id) => id && (id === user.id || user.owns.includes(id)));
  return !card.undone && (user.gm || isTheirs);
}

/**
 * Whether a card's label and prose are for this reader.
 * @param {Viewer} user
 * @param {Card} card
 */
export function mayReadNote(user, card) {
  return user.gm || !card.private;
}

/**
 * @param {Viewer} user
 * @param {Step} step
 */
export function mayRead(user, { secret }) {
  return !secret || user.gm || (secret !== true && user.owns.includes(secret));
}

/**
 * The tokens that the newest card's open offers point at.
 * @param {Viewer} user
 * @param {Card[]} cards
 */
export function litTokens(user, cards) {
  const card = cards.findLast(({ undone, corrects }) => !undone && !corrects);
  if (!card) return [];
  return card.offers.flatMap((offer, n) =>
    offer.lit && isWaiting(offer) && mayPress(user, card, "offer", n) ? [offer.lit] : [],
  );
}
