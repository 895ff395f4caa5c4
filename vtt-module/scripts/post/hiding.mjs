/** Whom the players' version of a post must not give away. */

/** @import { Card, Named } from "../types.js" */

/**
 * The tokens that some data names, each as it was last named.
 * @param {any} data
 * @param {Map<string, Named>} [found]
 */
export function namedIn(data, found = new Map()) {
  if (!data || typeof data !== "object") return found;
  if (typeof data.token === "string" && "name" in data) found.set(data.token, data);
  for (const each of Object.values(data)) namedIn(each, found);
  return found;
}

/**
 * The tokens that are hidden, and those that left the scene while they were.
 * @param {Card[]} log
 * @param {{id: string, hidden?: boolean}[]} tokens  Those that are in the scene now.
 */
export function stillHidden(log, tokens) {
  const now = new Map(tokens.map(({ id, hidden }) => [id, !!hidden]));
  const named = namedIn(log.map(({ actor, plays }) => [actor, plays.map(({ steps }) => steps)]));
  const ids = new Set([...now.keys(), ...named.keys()]);
  return [...ids].filter((id) => now.get(id) ?? named.get(id)?.was_hidden);
}

/**
 * Whether a card tells of hidden tokens and of nobody else. Even with no names, it
 * would tell the players that someone is there.
 * @param {Card} card
 * @param {string[]} hidden  The tokens that are still hidden.
 */
export function isUnwitnessed({ actor, plays }, hidden) {
  const isHidden = (/** @type {Named} */ who) => who.was_hidden || hidden.includes(who.token);
  const told = plays.flatMap(({ steps }) => steps.filter(({ secret }) => !secret));
  const named = [...namedIn([actor, told]).values()];
  return named.length > 0 && named.every(isHidden);
}
