/** Applies effects whole or not at all, and works out how to take them back. */

import { same } from "./data.mjs";

/** @import { Change, Effect, Keeper, Slot } from "./types.js" */

/** @param {Slot} slot */
function slotOf({ kind, token, item, key }) {
  return /** @type {Slot} */ (JSON.parse(JSON.stringify({ kind, token, item, key })));
}

/** @param {Slot} slot */
export function slotName({ kind, token, item, key }) {
  return JSON.stringify([kind, token, item, key]);
}

/**
 * @param {Keeper} keeper
 * @param {Slot} slot
 */
function read(keeper, slot) {
  return structuredClone(keeper.read(slotOf(slot)) ?? null);
}

/**
 * Writes the effects, then calls `finish`. If anything fails, what was written is put back.
 * @param {Keeper} keeper
 * @param {Effect[]} effects
 * @param {(changes: Change[]) => unknown} finish
 */
export function applyAll(keeper, effects, finish) {
  const restore = effects.map((each) => ({ ...slotOf(each), value: read(keeper, each) }));
  return keeper.transaction(restore.toReversed(), async () => {
    /** @type {Change[]} */
    const changes = [];
    try {
      for (const effect of effects) {
        const change = { ...slotOf(effect), before: read(keeper, effect), after: null };
        changes.push(change);
        await keeper.write(slotOf(effect), structuredClone(effect.value));
      }
      for (const change of changes) change.after = read(keeper, change);
      await finish(changes);
    } catch (error) {
      for (const change of changes.toReversed()) {
        if (!same(read(keeper, change), change.before))
          await keeper.write(slotOf(change), change.before);
      }
      throw error;
    }
  });
}

/**
 * The slots that no longer hold what these changes left in them.
 * @param {Keeper} keeper
 * @param {Change[]} changes
 * @returns {Change[]}
 */
export function changedSince(keeper, changes) {
  /** @type {Map<string, unknown>} */
  const unwound = new Map();
  /** @type {Map<string, Change>} */
  const conflicts = new Map();
  for (const change of changes.toReversed()) {
    const name = slotName(change);
    const now = unwound.has(name) ? unwound.get(name) : read(keeper, change);
    if (!same(now, change.after))
      conflicts.set(name, { ...change, before: change.after, after: now });
    unwound.set(name, change.before);
  }
  return [...conflicts.values()];
}

/**
 * The effects that take changes back.
 * @param {Change[]} changes
 * @param {Slot[]} [kept]  Slots to leave as they are.
 * @returns {Effect[]}
 */
export function reversal(changes, kept = []) {
  const skipped = new Set(kept.map(slotName));
  return changes
    .filter((change) => !skipped.has(slotName(change)))
    .map((change) => ({ ...slotOf(change), value: change.before }))
    .toReversed();
}
