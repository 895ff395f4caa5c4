/** Tells the rules when a sheet or a status has been changed, by hand or by the game system. */

import { same } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { guarded, warnOnce } from "../notices.mjs";
import { findActor, report } from "../clients.mjs";
import { system } from "../systems/index.mjs";
import { sheetOf } from "../world/sheets.mjs";
import { isBeingWritten } from "../world/slots.mjs";
import { inPython } from "../world/statuses.mjs";
import { NO_GM } from "./relay.mjs";

/** @import { Change, Data } from "../../scripts/types.js" */

/** @param {ActiveEffect} effect */
const bearerOf = ({ parent }) => (parent instanceof foundry.documents.Actor ? parent : null);

/** @type {WeakMap<Actor, {hp: number, blow: Data}>} */
const blows = new WeakMap();

/**
 * Has the update that leaves an actor with these Hit Points reported as damage, and not as an edit.
 * @param {Actor} actor
 * @param {number} hp
 * @param {Data} blow  The params of `dnd5e.damaged`, and `at`: the uuid of the token that is struck.
 */
export function noteDamage(actor, hp, blow) {
  blows.set(actor, { hp, blow });
}

/**
 * Notes the values that are about to change. A write's options reach every client, and so the GM's.
 * @param {Actor | null} actor
 * @param {string[]} keys
 * @param {Data} options
 * @param {Data} [more]
 */
function noteOldValues(actor, keys, options, more) {
  const sheet = actor && !isBeingWritten(actor) && sheetOf(actor);
  if (!sheet) return;
  const old = Object.fromEntries(keys.map((key) => [key, sheet[key]]));
  options.pyrules = { ...options.pyrules, [String(actor.id)]: { old, ...more } };
}

/**
 * @param {Actor | null} actor
 * @param {Data} options  Any client may have written them.
 * @param {string} userId
 * @param {{gained: string[]}} [statuses]  Given if the actor's statuses have changed.
 */
function reportEdit(actor, options, userId, statuses) {
  const noted = actor && options.pyrules?.[String(actor.id)];
  if (!noted || !(game.user.isActiveGM || userId === game.user.id)) return undefined;
  const [{ old }, now] = [noted, sheetOf(actor) ?? {}];
  const { watched, watchedInEffects = [] } = system();
  const keys = [...watched, ...watchedInEffects].filter((k) => k in old && !same(old[k], now[k]));
  // Several effects may be written at once, and their values are reported with the first.
  noted.old = {};
  if (!keys.length && !statuses) return undefined;
  if (!game.users.activeGM && keys.length) warnOnce(t(NO_GM));
  const { at, ...blow } = (noted.hp === now.hp && noted.blow) || {};
  const struck = at && actor.getDependentTokens().find(({ uuid }) => uuid === at);
  const whose = game.user.isActiveGM && findActor(actor, struck || actor.token);
  if (!whose) return undefined;
  const { token } = whose;
  /** @type {Change[]} */
  const prior = keys.map((key) => ({
    kind: "sheet",
    token,
    key,
    before: old[key],
    after: now[key],
  }));
  if (blow.amount) return report(whose, "dnd5e.damaged", { ...blow, ...old }, prior);
  const was = Object.fromEntries(keys.map((key) => [key, old[key]]));
  return report(whose, "core.edited", { was, ...statuses }, prior);
}

/**
 * @param {Actor} actor
 * @param {object} changes
 * @param {Data} options
 */
function beforeUpdate(actor, changes, options) {
  if (!("system" in changes)) return;
  noteOldValues(actor, system().watched, options, blows.get(actor));
  blows.delete(actor);
}

/**
 * The listeners for each of an effect's hooks. Their arguments all end with options and a user.
 * @param {"Create" | "Update" | "Delete"} verb
 */
function watchEffects(verb) {
  /** @type {(effect: ActiveEffect, ...rest: any[]) => void} */
  const before = (effect, ...rest) =>
    noteOldValues(bearerOf(effect), system().watchedInEffects ?? [], rest.at(-2));
  /** @type {(effect: ActiveEffect, ...rest: any[]) => unknown} */
  const after = (effect, ...rest) => {
    const toggled = effect.statuses.size > 0 && (verb !== "Update" || "disabled" in rest[0]);
    const gained = verb !== "Delete" && effect.active ? inPython(effect.statuses) : [];
    return reportEdit(bearerOf(effect), rest.at(-2), rest.at(-1), toggled ? { gained } : undefined);
  };
  const past = /** @type {Lowercase<typeof verb>} */ (verb.toLowerCase());
  Hooks.on(`pre${verb}ActiveEffect`, guarded(before));
  Hooks.on(`${past}ActiveEffect`, guarded(after));
}

/** @type {import("../foundry.js").Feature} */
export const EDITS = {
  id: "edits",
  needs: ["foundry.documents.Actor.prototype.isToken"],
  start() {
    Hooks.on("preUpdateActor", guarded(beforeUpdate));
    Hooks.on(
      "updateActor",
      guarded((actor, _changes, options, userId) => reportEdit(actor, options, userId)),
    );
    for (const verb of /** @type {const} */ (["Create", "Update", "Delete"])) watchEffects(verb);
  },
};
