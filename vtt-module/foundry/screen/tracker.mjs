/** The game's own part of a fight, under Foundry's list of combatants. */

import { el } from "../../scripts/ui/dom.mjs";
import { drawTracker, NEXT_TURN } from "../../scripts/ui/tracker.mjs";
import { guarded } from "../notices.mjs";
import { viewedClient } from "../clients.mjs";
import { beforeNextFrame, onChange } from "../world/changes.mjs";
import { BY_THE_RULES, byTheRules, combatOf } from "../world/order.mjs";
import { watchRoster } from "./roster.mjs";
import { findEverywhere, showIn } from "./slot.mjs";

const SLOT = "pyrules-tracker-slot";

/** @param {string} id */
function lookAt(id) {
  const token = canvas.tokens?.get(id);
  if (!token?.visible) return;
  token.control();
  canvas.animatePan({ x: token.center.x, y: token.center.y });
}

function fill() {
  const client = viewedClient();
  for (const slot of findEverywhere(`.${SLOT}`))
    showIn(slot, client && drawTracker(client, lookAt));
}

/**
 * @param {unknown} _tracker
 * @param {HTMLElement} element
 */
function addSlot(_tracker, element) {
  if (!element.querySelector(`.${SLOT}`)) element.append(el("div", { class: SLOT }));
  fill();
}

/**
 * Works out which button was pressed in Foundry's tracker, and returns a pattern for the id of the
 * game's matching action.
 * Next Turn on the last combatant is the same update as Next Round, and is taken for Next Turn.
 * @param {Combat} combat
 * @param {number} round  The round that the update would set.
 * @param {object} options
 */
function actionFor(combat, round, options) {
  if (Reflect.get(options, BY_THE_RULES)) return null;
  if (!combat.started) return round === 1 ? /\.next$/ : null;
  if (Reflect.get(options, "direction") !== 1) return null;
  const nobodyLeft = combat.turns.slice((combat.turn ?? -1) + 1).every((each) => each.isDefeated);
  return round === combat.round || nobodyLeft ? NEXT_TURN : /\.next_round$/;
}

/**
 * Foundry's tracker only ever goes down the order, so its buttons play the game's own actions.
 * @param {Combat} combat
 * @param {{round?: number | null}} changes
 * @param {object} options
 */
function advanceByTheRules(combat, { round }, options) {
  const wanted = actionFor(combat, round ?? combat.round, options);
  const client = wanted && viewedClient();
  if (!client || !canvas.scene || combatOf(canvas.scene) !== combat) return true;
  /** @type {{action: string}[]} */
  const buttons = client.ask("tracker").buttons;
  const button = buttons.find(({ action }) => wanted.test(action));
  if (button) client.start(button.action, null);
  return !button;
}

/**
 * Foundry's End Combat plays the game's own action, so that the rules hear of the end, and the end
 * can be undone.
 * @param {Combat} combat
 * @param {object} options
 */
function endByTheRules(combat, options) {
  const client = combat.started && !Reflect.get(options, BY_THE_RULES) && viewedClient();
  if (!client || !canvas.scene || combatOf(canvas.scene) !== combat) return true;
  guarded(async () => {
    const command = { action: "core.end_fight", actor: null, params: {} };
    const { error, notice } = await client.send({ type: "play", ...command });
    if (error || notice) await combat.delete(byTheRules());
  })();
  return false;
}

/** @type {import("../foundry.js").Feature} */
export const TRACKER = {
  id: "tracker",
  needs: ["ui.combat.render", "canvas.animatePan"],
  start() {
    Hooks.on("renderCombatTracker", guarded(addSlot));
    Hooks.on("preUpdateCombat", guarded(advanceByTheRules));
    Hooks.on("preDeleteCombat", guarded(endByTheRules));
    const refill = beforeNextFrame(fill);
    onChange(refill);
    Hooks.on("deleteScene", refill);
    ui.combat?.render();
    watchRoster();
  },
};
