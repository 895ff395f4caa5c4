/** Tells the rules when a sheet or a status has been changed by hand. */

import { same } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { guarded, warnOnce } from "../notices.mjs";
import { findActor, report } from "../seats.mjs";
import { system } from "../systems/index.mjs";
import { sheetOf } from "../world/sheets.mjs";
import { isBeingWritten } from "../world/slots.mjs";
import { inPython } from "../world/statuses.mjs";
import { NO_GM } from "./relay.mjs";

/** @import { Change, Data } from "../../scripts/types.js" */

/**
 * An update's options reach every client, so they carry the old values to the GM's.
 * @param {Actor} actor
 * @param {object} changes
 * @param {Data} options
 */
function noteOldValues(actor, changes, options) {
  const sheet = "system" in changes && !isBeingWritten(actor) && sheetOf(actor);
  if (!sheet) return;
  const was = Object.fromEntries(system().watched.map((key) => [key, sheet[key]]));
  options.pyrules = { ...options.pyrules, [String(actor.id)]: was };
}

/**
 * @param {Actor} actor
 * @param {object} _changed
 * @param {Data} options
 * @param {string} userId
 */
function updated(actor, _changed, options, userId) {
  const [old, now] = [options.pyrules?.[String(actor.id)], sheetOf(actor)];
  const keys = old && now ? system().watched.filter((key) => !same(old[key], now[key])) : [];
  if (!keys.length) return;
  if (!game.users.activeGM && userId === game.user.id) warnOnce(t(NO_GM));
  const whose = game.user.isActiveGM && findActor(actor);
  if (!whose) return;
  /** @type {Change[]} */
  const prior = keys.map((key) => ({
    kind: "sheet",
    token: whose.token,
    key,
    before: old[key],
    after: now?.[key],
  }));
  const was = Object.fromEntries(keys.map((key) => [key, old[key]]));
  return report(whose, "core.edited", { was }, prior);
}

/** @param {ActiveEffect} effect */
function gained({ parent: actor, statuses, active }) {
  if (!game.user.isActiveGM || !(actor instanceof foundry.documents.Actor)) return;
  const whose = active && statuses.size && !isBeingWritten(actor) && findActor(actor);
  return whose && report(whose, "core.edited", { gained: inPython(statuses) });
}

/** @type {import("../foundry.js").Feature} */
export const EDITS = {
  id: "edits",
  needs: ["foundry.documents.Actor.prototype.isToken"],
  start() {
    Hooks.on("preUpdateActor", guarded(noteOldValues));
    Hooks.on("updateActor", guarded(updated));
    Hooks.on("createActiveEffect", guarded(gained));
  },
};
