/** The game's own part of a fight, under Foundry's list of combatants. */

import { el } from "../../scripts/ui/dom.mjs";
import { drawTracker } from "../../scripts/ui/tracker.mjs";
import { guarded } from "../notices.mjs";
import { viewedSeat } from "../seats.mjs";
import { beforeNextFrame, onChange } from "../world/changes.mjs";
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

/** @type {import("../foundry.js").Feature} */
export const TRACKER = {
  id: "tracker",
  needs: ["ui.combat.render", "canvas.animatePan"],
  start() {
    Hooks.on("renderCombatTracker", guarded(addSlot));
    onChange(beforeNextFrame(fill));
    ui.combat?.render();
  },
};
