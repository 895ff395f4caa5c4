/**
 * The referee's hands in a scene. Before changing anything it writes down how to put it back,
 * so that the next GM can if this one's browser dies half way.
 */

import { randomId, same } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { complain, notify } from "../notices.mjs";
import { store, stored } from "../world/flags.mjs";
import { cardIn, cardOf, saveCard } from "../world/messages.mjs";
import { readSlot, writeSlot } from "../world/slots.mjs";
import { ask } from "./asking.mjs";

/** @import * as T from "../../scripts/types.js" */
/** @typedef {{id: string, by: string, restore: T.Effect[]}} Deed */

/** @type {Map<Scene, string>} */
const underWay = new Map();
let tidied = Promise.resolve();

/**
 * @param {Scene} scene
 * @returns {T.Keeper}
 */
export function keeperOf(scene) {
  return {
    read: (slot) => readSlot(scene, slot),
    write: (slot, value) => writeSlot(scene, slot, value),
    ask: (request, user) => ask(scene, request, user),
    card: (id) => cardOf(scene, id),
    saveCard: (card) => saveCard(scene, card, underWay.get(scene) ?? null),
    async transaction(restore, work) {
      if (!restore.length) return work();
      const id = randomId();
      underWay.set(scene, id);
      try {
        await store(scene, "journal", { deed: { id, by: game.user.id, restore } });
        await work().finally(() => store(scene, "journal", { deed: null }));
      } finally {
        underWay.delete(scene);
      }
    },
  };
}

/** Rolls back whatever a GM who has gone left half done. */
export function takeOver() {
  return (tidied = tidied.then(async () => {
    if (!game.user.isActiveGM) return;
    for (const scene of game.scenes) await rollBack(scene).catch(complain);
  }));
}

/** @param {Scene} scene */
async function rollBack(scene) {
  /** @type {Deed | undefined} */
  const deed = stored(scene, "journal").deed;
  const doer = deed && game.users.get(deed.by);
  if (!deed || underWay.has(scene) || (doer?.active && !doer.isSelf)) return;
  if (!game.messages.some((message) => isCardOf(deed, message))) {
    for (const { value, ...slot } of deed.restore)
      if (!same(readSlot(scene, slot), value)) await writeSlot(scene, slot, value).catch(complain);
    notify(t("foundry.rolled_back", { scene: scene.name }), "warn", true);
  }
  await store(scene, "journal", { deed: null });
}

/**
 * The card is written last, so a deed that has one was finished.
 * @param {Deed} deed
 * @param {ChatMessage} message
 */
function isCardOf({ id }, message) {
  try {
    return cardIn(message).deed === id;
  } catch {
    return false;
  }
}
