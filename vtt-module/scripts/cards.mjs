/** A card as data: making one, and who may do what with it. */

import { randomId } from "./data.mjs";

/** @import { Card, Data, Offer, Play, Step, User, Viewer } from "./types.js" */

const CARD_FORMAT = 1;

/**
 * @param {Data} outcome
 * @param {Play} play
 * @param {string | null} fight
 * @returns {Card}
 */
export function newCard({ title, actor, round, veiled, offers, basis }, play, fight) {
  const state = { veiled, undone: false, edited: false };
  return {
    format: CARD_FORMAT,
    id: randomId(),
    title,
    actor,
    round,
    fight,
    ...state,
    plays: [play],
    offers,
    basis,
  };
}

/**
 * Changes whenever the card's offers do.
 * @param {Card} card
 */
export function stateOf({ plays, offers }) {
  return `${plays.length}/${offers.length}`;
}

/**
 * @param {Viewer} user
 * @param {Card} card
 * @param {Offer} offer
 */
export function mayTake(user, card, offer) {
  return !card.undone && (user.gm || (!card.veiled && !!offer.to && user.owns.includes(offer.to)));
}

/**
 * A player may take back only what is wholly their own doing.
 * @param {User} user
 * @param {Card} card
 */
export function mayUndo(user, card) {
  return !card.undone && (user.gm || (!card.veiled && card.plays.every((p) => p.user === user.id)));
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
  const card = cards.findLast(({ undone }) => !undone);
  if (!card) return [];
  return card.offers.flatMap((offer) =>
    offer.lit && mayTake(user, card, offer) ? [offer.lit] : [],
  );
}
