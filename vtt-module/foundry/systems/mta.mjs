/** The Chronicles of Darkness system `mta`, and its offshoot for Requiem. */

import { renamed, whole } from "../world/numbers.mjs";
import {
  ATTRIBUTES,
  IN_FIGHTS,
  MOST_DOTS,
  SKILLS,
  at,
  dots,
  namedTraits,
  withDots,
  writeDisciplines,
  writeDots,
  writeMerits,
  writeSpecialties,
} from "./mta-traits.mjs";

/** @import { Data } from "../../scripts/types.js" */

export const MTA_IDS = ["mta", "vampire-the-requiem-2e"];

const MOST = 99;
const MOST_NOTES = 50_000;
const BLOOD_POTENCY = "vampire_traits.bloodPotency";
const WEAPON_FIELDS = ["equipped", "damage", "penetration", "size", "initiativeMod"];

/**
 * The system's three fields count the boxes that are free of each kind of wound or worse.
 * @param {Actor} actor
 */
function woundsOf(actor) {
  const { max, aggravated, lethal, value } = at(actor, "health");
  return {
    bashing: whole(lethal - value),
    lethal: whole(aggravated - lethal),
    aggravated: whole(max - aggravated),
  };
}

/**
 * @param {Actor} actor
 * @param {number} max
 * @param {Data} wounds
 */
function writeTrack(actor, max, wounds) {
  const aggravated = whole(max - whole(wounds.aggravated));
  const lethal = whole(aggravated - whole(wounds.lethal));
  const value = whole(lethal - whole(wounds.bashing));
  return actor.update({ system: { health: { max, aggravated, lethal, value } } });
}

/**
 * The system stores the track's length, so it is kept in step with Stamina unless it was set apart.
 * @param {Actor} actor
 * @param {Data | null} wanted
 */
async function writeAttributes(actor, wanted) {
  const inStep = at(actor, "health.max") === usualHealth(actor);
  await writeDots(actor, ATTRIBUTES, wanted ?? {});
  if (inStep) await writeTrack(actor, usualHealth(actor), woundsOf(actor));
}

/** @param {Actor} actor */
function usualHealth(actor) {
  return dots(actor, "derivedTraits.health", MOST);
}

/** @param {Actor} actor */
const isVampire = (actor) => String(at(actor, "characterType")).toLowerCase() === "vampire";

/**
 * A mortal has Integrity in Humanity's place.
 * @param {Actor} actor
 */
function humanityPath(actor) {
  const mortal = !isVampire(actor) && at(actor, "integrity") != null;
  return mortal ? "integrity" : "vampire_traits.humanity";
}

/** @param {Actor} actor */
function values(actor) {
  // A spirit or a nightmare has no Attributes to work these out from.
  const traits = at(actor, "attributes_physical")
    ? { attributes: renamed(ATTRIBUTES, (path) => dots(actor, path)) }
    : renamed({ defense: "defense", initiative: "initiativeMod", speed: "speed" }, (name) =>
        dots(actor, `derivedTraits.${name}`, MOST),
      );
  return {
    ...traits,
    ...renamed(IN_FIGHTS, (path) => dots(actor, path)),
    skills: renamed(SKILLS, (path) => dots(actor, path)),
    ...namedTraits(actor),
    vampire: isVampire(actor),
    blood_potency: dots(actor, BLOOD_POTENCY),
    humanity: dots(actor, humanityPath(actor)),
    notes: String(at(actor, "notes") ?? "").slice(0, MOST_NOTES),
    willpower: whole(at(actor, "willpower.value"), 0, MOST),
    vitae: whole(at(actor, "vitae.value"), 0, MOST),
    size: dots(actor, "derivedTraits.size"),
    initiative_bonus: whole(at(actor, "derivedTraits.initiativeMod.mod"), -MOST, MOST),
    health: whole(at(actor, "health.max"), 1, 200),
    wounds: woundsOf(actor),
  };
}

/** @param {Item} item */
function gear(item) {
  const [type, equipped] = [String(item.type), !!at(item, "equipped")];
  const rating = (/** @type {string} */ field) => whole(Math.abs(at(item, field)), 0, MOST);
  if (type === "armor") {
    const penalties = `${-rating("defenseMod")},${-rating("speedMod")}`;
    const armor = `${rating("ballistic")}/${rating("rating")}/${penalties}`;
    return { kind: "armor", equipped, armor };
  }
  if (type !== "melee" && type !== "firearm") return null;
  const harm = at(item, "damageType");
  return {
    kind: type === "firearm" ? type : harm === "bashing" ? "blunt" : "blade",
    equipped,
    damage: whole(at(item, "damage"), 0, MOST),
    piercing: rating("penetration"),
    aggravated: harm === "aggravated",
    size: whole(at(item, "size"), 0, MOST_DOTS),
    initiative: whole(at(item, "initiativeMod"), -MOST, MOST),
  };
}

/** @type {import("../foundry.js").System} */
export const MTA = {
  compactSheet: true,
  watched: ["wounds", "health", "vampire"],
  paths: {
    character: [
      ...[ATTRIBUTES, SKILLS, IN_FIGHTS].flatMap(Object.values).map((path) => `${path}.value`),
      ...["max", "value", "lethal", "aggravated"].map((field) => `health.${field}`),
      ...["size.final", "health.final", "initiativeMod.mod"].map((path) => `derivedTraits.${path}`),
      ...["characterType", "willpower.value", "vitae.value"],
    ],
    melee: WEAPON_FIELDS,
    firearm: WEAPON_FIELDS,
    armor: ["equipped", "rating", "ballistic", "defenseMod", "speedMod"],
  },
  defaults: { weapon_ratings: "2e" },
  settles: () => ({}),
  isCreature: (actor) => !!at(actor, "health"),
  values,
  writers: {
    wounds: (actor, wounds) => writeTrack(actor, at(actor, "health.max"), wounds ?? {}),
    health: (actor, boxes) => writeTrack(actor, boxes ?? usualHealth(actor), woundsOf(actor)),
    willpower: (actor, value) => actor.update({ system: { willpower: { value: whole(value) } } }),
    vitae: (actor, value) => actor.update({ system: { vitae: { value: whole(value) } } }),
    attributes: writeAttributes,
    skills: (actor, wanted) => writeDots(actor, SKILLS, wanted ?? {}),
    celerity: (actor, celerity) => writeDots(actor, IN_FIGHTS, { celerity }),
    resilience: (actor, resilience) => writeDots(actor, IN_FIGHTS, { resilience }),
    disciplines: writeDisciplines,
    merits: writeMerits,
    specialties: writeSpecialties,
    blood_potency: (actor, value) => actor.update(withDots(actor, BLOOD_POTENCY, value)),
    humanity: (actor, value) => actor.update(withDots(actor, humanityPath(actor), value)),
    notes: (actor, notes) => actor.update({ system: { notes: String(notes ?? "") } }),
  },
  gear,
  gearWriters: {
    name: (name, item) => ({ name: name || item.name }),
    equipped: (value) => ({ "system.equipped": !!value }),
    damage: (value) => ({ "system.damage": whole(value) }),
    piercing: (value) => ({ "system.penetration": whole(value) }),
    size: (value) => ({ "system.size": whole(value) }),
    initiative: (value) => ({ "system.initiativeMod": whole(value, -MOST) }),
  },
};
