/** Tells the rules when Foundry's own tracker passes the turn on. */

import { findActor, report } from "../clients.mjs";

/** @typedef {{round: number | null, turn: number | null, combatantId: string | null}} Moment */

/**
 * Not a step back, nor a new Initiative that moves the same turn to another row.
 * @type {(prior: Moment, now: Moment) => boolean}
 */
function isForward(prior, now) {
  if (now.round !== prior.round) return Number(now.round) > Number(prior.round);
  const isLater = Number(now.turn) >= Number(prior.turn);
  return !!now.round && isLater && now.combatantId !== prior.combatantId;
}

/** @type {(combat: Combat, moment: Moment, action: string) => Promise<void>} */
async function tell(combat, { round, combatantId }, action) {
  const combatant = round ? combat.combatants.get(combatantId ?? "") : undefined;
  const whose = findActor(combatant?.actor, combatant?.token);
  if (whose) await report(whose, action, {});
}

/** @type {(combat: Combat, prior: Moment, now: Moment) => Promise<void>} */
async function turnChanged(combat, prior, now) {
  if (!game.user.isActiveGM || !isForward(prior, now)) return;
  await tell(combat, prior, "core.turn_ended");
  await tell(combat, now, "core.turn_begun");
}

/** @type {import("../foundry.js").Feature} */
export const TURNS = {
  id: "turns",
  needs: ["foundry.documents.Combat.prototype.nextTurn"],
  hooks: { combatTurnChange: turnChanged },
};
