/** The system's own rolls, made for an action, so that everything on the sheet counts. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { animate, facesOf } from "../dice.mjs";
import { notify } from "../notices.mjs";
import { whole } from "../world/numbers.mjs";
import { ABILITIES, SKILLS, dataOf } from "./sheet.mjs";

/** @import { Answer, Data, SystemRoll } from "../../scripts/types.js" */
/** @import { Activity, Actor5e, Roll5e, Rolling } from "../foundry.js" */

/** Marks the configuration of a roll to which an action has applied the rules already. */
const FOR_AN_ACTION = { pyrulesAction: true };

/**
 * @param {Actor} actor
 * @param {SystemRoll} check
 * @param {Rolling} how
 * @returns {Promise<Answer | null | undefined>}
 */
export async function roll(actor, check, how) {
  const id = `pyrules-${randomId()}`;
  how.signal?.addEventListener("abort", () => foundry.applications.instances.get(id)?.close());
  const dialog = { configure: how.dialog, options: { id } };
  const rolling = begin(/** @type {Actor5e} */ (actor), check, dialog);
  if (!rolling) return undefined;
  const rolls = await rolling;
  if (!rolls?.length) {
    if (!how.signal?.aborted) notify(t("foundry.not_rolled", { who: actor.name }), "info");
    return null;
  }
  await animate(rolls, how);
  if (check.type === "damage") return { faces: facesOf(rolls), parts: damageIn(rolls) };
  return d20In(rolls[0], check);
}

/**
 * @param {Actor5e} actor
 * @param {SystemRoll} check
 * @param {Data} dialog
 */
function begin(actor, { type, id, dc, advantage, disadvantage }, dialog) {
  const ability = Reflect.get(ABILITIES, id);
  const own = type === "save" ? edgesOnSave(actor, ability) : null;
  // A `false` here would wipe out an advantage that the actor has of its own.
  const edges = {
    ...((advantage || own?.advantage) && { advantage: true }),
    ...((disadvantage || own?.disadvantage) && { disadvantage: true }),
  };
  const config = { ...edges, target: dc ?? undefined, ...FOR_AN_ACTION };
  const message = { create: false };
  if (type === "save") return actor.rollSavingThrow({ ...config, ability }, dialog, message);
  if (String(type) === "ability")
    return actor.rollAbilityCheck({ ...config, ability }, dialog, message);
  if (type === "skill")
    return actor.rollSkill({ ...config, skill: Reflect.get(SKILLS, id) ?? id }, dialog, message);
  if (type === "tool" && (id in CONFIG.DND5E.tools || id in CONFIG.DND5E.vehicleTypes))
    return actor.rollToolCheck({ ...config, tool: id }, dialog, message);
  const weapon = actor.items.get(id);
  /** @type {Activity | undefined} */
  const attack = weapon && dataOf(weapon).activities?.getByType("attack")[0];
  if (type === "damage") return attack?.rollDamage({ ...FOR_AN_ACTION }, dialog, message);
  if (type !== "attack" || !weapon) return undefined;
  const attackMode = dataOf(weapon).attackModes?.[0]?.value;
  return attack?.rollAttack({ ...config, attackMode }, dialog, message);
}

/**
 * The system nets a save's own advantage and disadvantage, and one more advantage must not tip it.
 * @param {Actor} actor
 * @param {string} ability
 */
export function edgesOnSave(actor, ability) {
  const { AdvantageModeField } = dnd5e.dataModels.fields;
  return AdvantageModeField.combineFields(dataOf(actor), [`abilities.${ability}.save.roll.mode`]);
}

/** @param {Roll[]} rolls  Midi-QOL's card has the attack roll among them. */
export function damageIn(rolls) {
  /** @type {Record<string, number>} */
  const parts = {};
  for (const { options, total } of rolls.filter((roll) => roll instanceof dnd5e.dice.DamageRoll)) {
    const type = Reflect.get(options, "type") || "none";
    parts[type] = Math.max(0, (parts[type] ?? 0) + Math.trunc(total ?? 0));
  }
  return parts;
}

/**
 * What a d20 counts as, once the system has rerolled, raised or lowered it.
 * @param {Roll} roll
 */
export const naturalOf = (roll) => whole(roll.dice[0]?.total, 1, 20);

/**
 * @param {Roll5e} roll
 * @param {SystemRoll} check
 * @returns {Answer}
 */
function d20In(roll, { edge: asked }) {
  const natural = naturalOf(roll);
  const sign = roll.hasAdvantage ? 1 : roll.hasDisadvantage ? -1 : 0;
  const counted = (roll.dice[0]?.results ?? [])
    .filter(({ active, discarded }) => active || discarded)
    .map(({ result, count, active }) => ({ face: whole(count ?? result, 1, 20), active }));
  // A card has room for two dice, of which the better or the worse counts. Elven Accuracy rolls
  // three, and a halfling rerolls the one that was kept, which may then lose to the other.
  const beaten = counted.find(({ face, active }) => !active && sign * (natural - face) >= 0);
  const pair = counted.filter((die) => die.active || die === beaten).map(({ face }) => face);
  const edge = pair.length === 2 ? sign : 0;
  const faces = edge ? pair : [natural];
  return { faces, bonus: Math.trunc(roll.total ?? 0) - natural, ...(edge !== asked && { edge }) };
}
