/** The game's own part of a fight, under Foundry's list of combatants. */

import { el } from "../../scripts/ui/dom.mjs";
import { drawTracker } from "../../scripts/ui/tracker.mjs";
import { guarded } from "../notices.mjs";
import { viewedSeat } from "../seats.mjs";
import { beforeNextFrame, onChange } from "../world/changes.mjs";
import { combatOf } from "../world/order.mjs";
import { showIn } from "./slot.mjs";

const SLOT = "pyrules-tracker-slot";

/** @param {string} id */
function lookAt(id) {
  const token = canvas.tokens?.get(id);
  if (!token?.visible) return;
  token.control();
  canvas.animatePan({ x: token.center.x, y: token.center.y });
}

function fill() {
  const seat = viewedSeat();
  for (const slot of document.querySelectorAll(`.${SLOT}`))
    showIn(slot, seat && drawTracker(seat, lookAt));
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
 * Foundry's Next Turn only ever goes down the order, so a press of it becomes the game's own.
 * @param {Combat} combat
 * @param {{round?: number | null}} changes
 * @param {object} options
 */
function passTurnByTheRules(combat, { round }, options) {
  const isNextTurn =
    (round ?? combat.round) === combat.round || combat.combatant === combat.turns.at(-1);
  const forward = Reflect.get(options, "direction") === 1;
  const seat = forward && isNextTurn && combat.started && viewedSeat();
  if (!seat || !canvas.scene || combatOf(canvas.scene) !== combat) return true;
  const [next] = seat.ask("tracker").buttons;
  if (next) seat.start(next.action, null);
  return !next;
}

/** @type {import("../foundry.js").Feature} */
export const TRACKER = {
  id: "tracker",
  needs: ["ui.combat.render", "canvas.animatePan"],
  start() {
    Hooks.on("renderCombatTracker", guarded(addSlot));
    Hooks.on("preUpdateCombat", guarded(passTurnByTheRules));
    onChange(beforeNextFrame(fill));
    ui.combat?.render();
  },
};
