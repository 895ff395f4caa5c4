/** A dnd5e item as Python's gear, and back. */

import { isRunning } from "../rules.mjs";
import { whole } from "../world/numbers.mjs";
import { dataOf, feet, identifierOf, isCharacter, lookUp } from "./sheet.mjs";

/** @param {Item} item */
export function gearOf(item) {
  const { quantity, equipped, uses, type, weight, price, properties } = dataOf(item);
  if (quantity === undefined || !isRunning()) return null;
  const { kind, natural } = lookUp("gear", {
    type: item.type,
    subtype: type?.value ?? "",
    identifier: identifierOf(item),
    weightless: !(type?.baseItem || weight?.value || price?.value),
    monsters: !!item.actor && !isCharacter(item.actor),
  });
  const counts = { quantity: whole(quantity), uses: whole(uses?.value) };
  const gear = {
    kind,
    natural,
    ...counts,
    equipped: !!equipped,
    magical: !!properties?.has("mgc"),
  };
  return kind && (kind === "weapon" ? { ...gear, ...weaponOf(item) } : gear);
}

/** @param {Item} item */
function weaponOf(item) {
  const { properties, range, damage, activities } = dataOf(item);
  const has = (/** @type {string} */ property) => !!properties?.has(property);
  const [attack] = activities?.getByType("attack") ?? [];
  const { number, denomination, types } = damage?.base ?? {};
  const lastMode = foundry.utils.getProperty(item, `flags.dnd5e.last.${attack?.id}.attackMode`);
  // A natural weapon is given a reach even if it is ranged.
  const flies = has("thr") || !range?.reach || attack?.attack.type.value === "ranged";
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
