/** Writes effects and cards, whole or not at all. */

import { same } from "./data.mjs";

/** @import { Card, Effect, Keeper, Slot } from "./types.js" */

/** @param {Slot} slot */
function slotOf({ kind, token, item, key }) {
  return /** @type {Slot} */ (JSON.parse(JSON.stringify({ kind, token, item, key })));
}

/**
 * The effect that would put a slot back as it is now.
 * @param {Keeper} keeper
 * @param {Slot} slot
 * @returns {Effect}
 */
function asItIs(keeper, slot) {
  return { ...slotOf(slot), value: structuredClone(keeper.read(slotOf(slot)) ?? null) };
}

/**
 * Writes the effects, calls `check`, then saves the cards. If anything fails, all is put back.
 * @param {Keeper} keeper
 * @param {Effect[]} effects
 * @param {Card[]} cards
 * @param {() => void} check
 */
export function applyAll(keeper, effects, cards, check) {
  // The first card is the one that the command was about. Saving it completes the change.
  const [first, ...others] = cards;
  const standing = cards.findLast(({ undone }) => !undone);
  if (standing) keepNatives(keeper, effects, standing);
  const old = others.flatMap(({ id }) => keeper.card(id) ?? []);
  const restore = effects
    .map((each) => ({ ...asItIs(keeper, each), becomes: each.value }))
    .toReversed();
  return keeper.transaction({ restore, cards: old }, async () => {
    /** @type {Effect[]} */
    const written = [];
    try {
      for (const effect of effects) {
        written.unshift(asItIs(keeper, effect));
        await keeper.write(slotOf(effect), structuredClone(effect.value));
      }
      check();
      for (const card of others) await keeper.saveCard(card, false);
      if (first) await keeper.saveCard(first, true);
    } catch (error) {
      await putBack(keeper, { restore: written, cards: old });
      throw error;
    }
  });
}

/**
 * @param {Pick<Keeper, "read" | "write" | "card" | "saveCard">} keeper
 * @param {import("./types.js").Rollback} rollback
 */
export async function putBack(keeper, { restore, cards = [] }) {
  for (const { value, ...slot } of restore)
    if (!same(keeper.read(slot), value)) await keeper.write(slot, value);
  for (const card of cards)
    if (!same(keeper.card(card.id), card)) await keeper.saveCard(card, false);
}

/**
 * Gives a card the host's own records of what these effects are about to remove.
 * @param {Keeper} keeper
 * @param {Effect[]} effects
 * @param {Card} card
 */
function keepNatives(keeper, effects, card) {
  for (const effect of effects) {
    const [slot, native] = [slotOf(effect), keeper.native?.(slotOf(effect), effect.value)];
    if (!native) continue;
    // Each record of the turn order is of other combatants; any other slot needs only its latest.
    const others = card.natives?.filter(
      (each) => each.kind === "order" || !same(slotOf(each), slot),
    );
    card.natives = [...(others ?? []), { ...slot, native }];
  }
}
