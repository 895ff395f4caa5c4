/** A dnd5e item as Python's gear, and back. */

import { whole } from "../world/numbers.mjs";
import { dataOf, feet } from "./sheet.mjs";

/** @import { Data } from "../../scripts/types.js" */

// The system files these among its trinkets, though each is a flask that breaks.
const FLASKS = /^(acid|alchemists-fire|(flask-of-)?holy-water|oil)(-vial|-flask)?$/;

/** @param {Item} item */
function kindOf(item) {
  const { type, identifier } = dataOf(item);
  const kind = String(item.type);
  const named = identifier || foundry.utils.getProperty(item, "identifier");
  if (kind === "weapon") return "weapon";
  if (kind === "equipment") return type?.value === "shield" ? "shield" : null;
  if (kind !== "consumable") return null;
  if (named === "healers-kit") return "healers_kit";
  if (type?.value === "ammo") return "ammunition";
  if (["wand", "rod"].includes(type?.value)) return "other";
  return type?.value === "trinket" && !FLASKS.test(named) ? "consumable" : "potion";
}

/** @param {Item} item */
export function gearOf(item) {
  const kind = kindOf(item);
  if (!kind) return null;
  const { quantity, equipped, uses, type } = dataOf(item);
  // Claws and fists are not held, so they cannot be knocked away.
  const held = !!equipped && type?.value !== "natural";
  const gear = { kind, quantity: whole(quantity), equipped: held, uses: whole(uses?.value) };
  return kind === "weapon" ? { ...gear, ...weaponOf(item) } : gear;
}

/** @param {Item} item */
function weaponOf(item) {
  const { properties, range, damage, activities } = dataOf(item);
  const has = (/** @type {string} */ property) => !!properties?.has(property);
  const [attack] = activities?.getByType("attack") ?? [];
  const { number, denomination, types } = damage?.base ?? {};
  const lastMode = foundry.utils.getProperty(item, `flags.dnd5e.last.${attack?.id}.attackMode`);
  const flies = has("thr") || !range?.reach;
  return {
    two_handed: has("two") || lastMode === "twoHanded",
    attack: whole(attack?.labels.modifier, -100, 100),
    damage: `${whole(number, 0, 99)}d${whole(denomination, 1, 100)}`,
    damage_type: [...(types ?? [])][0] || "bludgeoning",
    ...(range?.reach && { reach: feet(range.reach, range.units) }),
    range: flies ? feet(range?.long || range?.value, range?.units) : 0,
    thrown: has("thr"),
    needs_ammunition: has("amm"),
  };
}

/** @type {import("../foundry.js").System["gearWriters"]} */
export const GEAR_WRITERS = {
  quantity: (value) => ({ "system.quantity": whole(value) }),
  equipped: (value) => ({ "system.equipped": !!value }),
  uses: (left, item) => ({ "system.uses.spent": whole(dataOf(item).uses.max - whole(left)) }),
};
