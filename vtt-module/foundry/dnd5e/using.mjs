/** The system's own use of items and skills: the turn's actions, things dropped, first aid. */

import { guarded } from "../notices.mjs";
import { findActor, formOf, report, seatAt } from "../seats.mjs";
import { sourceOf } from "../world/flags.mjs";
import { gearOf, sheetOf } from "../world/sheets.mjs";
import { isForAnAction } from "./rolls.mjs";
import { SKILLS } from "./sheet.mjs";

/** @import { Change, Data } from "../../scripts/types.js" */
/** @import { Activity, Roll5e } from "../foundry.js" */
/** @import { Whose } from "../seats.mjs" */

/**
 * By the use's configuration.
 * @type {WeakMap<object, ReturnType<typeof watchItem>>}
 */
const consumed = new WeakMap();

/**
 * The other creatures that this user has targeted.
 * @param {Whose} whose
 */
export function targetsOf({ scene, token }) {
  if (!scene.tokens.has(token)) return [];
  const targets = Array.from(game.user.targets, ({ document }) => document);
  return targets.filter(
    ({ id, parent, actor }) => id !== token && parent === scene && sheetOf(actor),
  );
}

/**
 * Gives a function that says what the system has done to an item since: `prior` for a card's
 * Undo, and the item as it was if one of it has been `spent`.
 * @param {Item} item
 * @param {Whose} whose
 */
export function watchItem(item, { token }) {
  const [before, native, actor] = [gearOf(item), sourceOf(item), item.actor];
  const slot = { token, item: String(item.id) };
  return () => {
    const now = actor?.items.get(slot.item);
    const after = now && gearOf(now);
    const keys = ["quantity", "uses"].filter((key) => before?.[key] !== after?.[key]);
    /** @type {Change[]} */
    const prior = now
      ? keys.map((key) => ({
          kind: "gear",
          ...slot,
          key,
          before: before?.[key],
          after: after?.[key],
        }))
      : [{ kind: "item", ...slot, before: { native }, after: null }];
    const fewer = before && before.quantity > (after?.quantity ?? 0);
    return { prior, spent: fewer ? { ...before, source: JSON.stringify(native) } : null };
  };
}

/** @param {Activity} activity */
function costOf({ type, item, activation }) {
  if (activation.type === "bonus") return "bonus_action";
  if (activation.type !== "action") return null;
  return type === "attack" && String(item.type) === "weapon" ? "attack" : "action";
}

/** @param {Activity} activity */
const userOf = (activity) => findActor(activity.actor, activity.getUsageToken());

/**
 * A hook cannot wait for the GM, so a refused use is stopped, and begun again if it is allowed.
 * @param {Activity} activity
 * @param {Data} usage
 * @param {Data} dialog
 * @param {Data} message
 */
function checkAction(activity, usage, dialog, message) {
  const [cost, whose] = [costOf(activity), userOf(activity)];
  if (!cost || !whose || usage.pyrules) return true;
  if (!formOf(whose, "dnd5e.acted", { cost })?.refusals.length) return true;
  guarded(async () => {
    const command = { action: "dnd5e.acted", actor: whose.token, params: { cost } };
    const { done } = await seatAt(whose.scene).send({ type: "play", ...command });
    if (done) await activity.use({ ...usage, pyrules: true }, dialog, message);
  })();
  return false;
}

/**
 * @param {Activity} activity
 * @param {Data} usage
 */
function noteConsumable(activity, usage) {
  const [item, whose] = [activity.actor?.items.get(String(activity.item.id)), userOf(activity)];
  if (item && whose && String(item.type) === "consumable")
    consumed.set(usage, watchItem(item, whose));
}

/**
 * @param {Activity} activity
 * @param {Data} usage
 */
async function tellOfUse(activity, usage) {
  const [cost, whose] = [costOf(activity), userOf(activity)];
  if (!whose) return;
  const { prior = [], spent = null } = consumed.get(usage)?.() ?? {};
  const target = targetsOf(whose).at(0)?.id ?? null;
  if (cost && !usage.pyrules && whose.scene.tokens.get(whose.token)?.inCombat)
    await report(whose, "dnd5e.acted", { cost });
  if (gearOf(activity.item)?.kind === "healers_kit") {
    if (target) await report(whose, "dnd5e.tended", { patient: target }, prior);
  } else if (spent && whose.scene.tokens.has(whose.token)) {
    await report(whose, "dnd5e.used_item", { item: spent, target }, prior);
  }
}

/**
 * @param {Roll5e[]} rolls
 * @param {{skill: string, subject: Actor}} about
 */
function tellOfMedicine(rolls, { skill, subject }) {
  const whose = skill === SKILLS.medicine && !isForAnAction(rolls) && findActor(subject);
  const patient = whose && targetsOf(whose).at(0)?.id;
  const total = Math.trunc(rolls[0].total ?? 0);
  return patient && report(whose, "dnd5e.tended", { patient, total });
}

/** @type {import("../foundry.js").Feature} */
export const USING = {
  id: "using",
  needs: ["use", "getUsageToken"].map(
    (method) => `dnd5e.documents.activity.AttackActivity.prototype.${method}`,
  ),
  start() {
    Hooks.on("dnd5e.preUseActivity", guarded(checkAction));
    Hooks.on("dnd5e.activityConsumption", guarded(noteConsumable));
    Hooks.on("dnd5e.postUseActivity", guarded(tellOfUse));
    Hooks.on("dnd5e.rollSkill", guarded(tellOfMedicine));
  },
};
