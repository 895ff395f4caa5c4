/** The adapter for dnd5e 5.2 to 6. */

import { GEAR_WRITERS, gearOf } from "./gear.mjs";
import { roll } from "./rolls.mjs";
import { WRITERS, dataOf, feet, valuesOf } from "./sheet.mjs";

/** @import { Data } from "../../scripts/types.js" */
/** @import { Actor5e, System } from "../foundry.js" */

/** @type {Record<string, string> | undefined} */
let toolNames;

function nameTools() {
  const named = (/** @type {string} */ id) => [
    id,
    dnd5e.documents.Trait.keyLabel(id, { trait: "tool" }),
  ];
  return Object.fromEntries(Object.keys(CONFIG.DND5E.tools).map(named));
}

/** @type {System} */
export const DND5E = {
  compactSheet: false,
  watched: ["exhaustion"],
  paths: [
    ...["hp.value", "hp.effectiveMax", "ac.value", "ac.cover", "exhaustion", "inspiration"],
    ...["death.success", "hd.value", "movement.speeds.walk|attributes.movement.walk"],
    "senses.ranges.blindsight|attributes.senses.blindsight",
  ]
    .map((path) => `attributes.${path}`)
    .concat("abilities.str.mod", "abilities.wis.save.value", "skills.acr.total", "tools")
    .concat("traits.size", "details.level", "details.xp.value", "isCreature"),
  settles: () => ({
    levels: CONFIG.DND5E.CHARACTER_EXP_LEVELS,
    edition: game.settings.get("dnd5e", "rulesVersion"),
    tools: (toolNames ??= nameTools()),
  }),
  isCreature: (actor) => !!dataOf(actor).isCreature,
  isOffstage: (actor) => !!dataOf(actor).isCharacter,
  values: valuesOf,
  writers: WRITERS,
  gear: gearOf,
  gearWriters: GEAR_WRITERS,
  roll,

  senses(actor, { items }) {
    const senses = dataOf(actor).attributes?.senses;
    const inHand = items.filter((/** @type {Data} */ { equipped }) => equipped);
    return {
      blindsight: feet((senses?.ranges ?? senses)?.blindsight, senses?.units),
      reach: Math.max(0, ...inHand.map((/** @type {Data} */ { reach }) => reach ?? 0)),
    };
  },

  endStatus: (actor, status) =>
    status === "concentrating" && /** @type {Actor5e} */ (actor).endConcentration(),

  resisted(actor, damage, weapon) {
    const properties = new Set(weapon && dataOf(weapon).properties);
    const parts = Object.entries(damage).map(([type, value]) => ({ type, value, properties }));
    const taken = /** @type {Actor5e} */ (actor).calculateDamage(parts) || [];
    return Math.trunc(taken.reduce((sum, { value }) => sum + value, 0));
  },
};
