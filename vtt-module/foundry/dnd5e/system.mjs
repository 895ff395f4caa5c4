/** The adapter for dnd5e 5.2 to 6. */

import { GEAR_WRITERS, gearOf } from "./gear.mjs";
import { roll } from "./rolls.mjs";
import { WRITERS, dataOf, isCharacter, valuesOf } from "./sheet.mjs";

/** @import { Actor5e, System } from "../foundry.js" */

/** @type {Record<string, string> | undefined} */
let toolNames;

/** @param {string} path */
const attribute = (path) => `attributes.${path}`;

function nameTools() {
  const named = (/** @type {string} */ id) => [
    id,
    dnd5e.documents.Trait.keyLabel(id, { trait: "tool" }),
  ];
  return Object.fromEntries(
    Object.keys({ ...CONFIG.DND5E.tools, ...CONFIG.DND5E.vehicleTypes }).map(named),
  );
}

/** @type {System} */
export const DND5E = {
  compactSheet: false,
  watched: ["hp", "temp_hp"],
  watchedInEffects: ["exhaustion"],
  paths: {
    character: [
      ...["hp.value", "hp.temp", "hp.effectiveMax", "ac.value", "ac.cover", "ac.calc"].map(
        attribute,
      ),
      ...["exhaustion", "inspiration", "death.success", "death.failure", "prof"].map(attribute),
      ["movement.speeds.walk", "movement.walk"].map(attribute).join("|"),
      ["senses.ranges.blindsight", "senses.blindsight"].map(attribute).join("|"),
      ...["abilities.str.mod", "abilities.wis.save.value", "skills.acr.total", "tools"],
      ...["traits.size", "details.level", "details.xp.value", "isCreature"],
    ],
    npc: ["hd.value", "hd.spent", "hd.denomination"].map(attribute),
    class: ["hd.value", "hd.spent", "hd.denomination"],
    weapon: [
      ...["quantity", "equipped", "properties.has", "activities.getByType", "attackModes"],
      ...["range.reach", "range.units", "damage.base.denomination", "damage.base.types"],
    ],
    consumable: ["quantity", "identifier", "type.value", "uses.value", "uses.max", "uses.spent"],
    tool: ["type.baseItem", "ability", "proficiencyMultiplier"],
  },
  settles: () => ({
    levels: CONFIG.DND5E.CHARACTER_EXP_LEVELS,
    edition: game.settings.get("dnd5e", "rulesVersion"),
    tools: (toolNames ??= nameTools()),
  }),
  isCreature: (actor) => !!dataOf(actor).isCreature,
  isOffstage: isCharacter,
  values: valuesOf,
  writers: WRITERS,
  gear: gearOf,
  gearWriters: GEAR_WRITERS,
  roll,

  // dnd5e may be set to roll a new token's Hit Points.
  returnOptions: { dnd5e: { autoRollNPCHP: "no" } },

  senses: (actor) => valuesOf(actor).senses,

  endStatus: (actor, status) =>
    status === "concentrating" && /** @type {Actor5e} */ (actor).endConcentration(),

  resisted(actor, damage, weapon) {
    const properties = new Set(weapon && dataOf(weapon).properties);
    const parts = Object.entries(damage).map(([type, value]) => ({ type, value, properties }));
    const taken = /** @type {Actor5e} */ (actor).calculateDamage(parts) || [];
    return Math.trunc(taken.reduce((sum, { value }) => sum + value, 0));
  },
};
