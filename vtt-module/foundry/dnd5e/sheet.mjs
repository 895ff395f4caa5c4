/** A dnd5e actor's values as Python's sheet, and back. */

import { isRunning, python } from "../rules.mjs";
import { renamed, whole, within } from "../world/numbers.mjs";

/** @import { Data } from "../../scripts/types.js" */

export const ABILITIES = {
  strength: "str",
  dexterity: "dex",
  constitution: "con",
  intelligence: "int",
  wisdom: "wis",
  charisma: "cha",
};
// prettier-ignore
export const SKILLS = {
  acrobatics: "acr", animal_handling: "ani", arcana: "arc", athletics: "ath", deception: "dec",
  history: "his", insight: "ins", intimidation: "itm", investigation: "inv", medicine: "med",
  nature: "nat", perception: "prc", performance: "prf", persuasion: "per", religion: "rel",
  sleight_of_hand: "slt", stealth: "ste", survival: "sur",
};

/** @type {Record<string, string>} */
const SIZES = { tiny: "tiny", sm: "small", lg: "large", huge: "huge", grg: "gargantuan" };
/** @type {Record<string, number>} The system's own units, by its own rounding. */
const FEET_IN = { m: 10 / 3, km: 10_000 / 3, mi: 5280 };
const EXHAUSTION = "system.attributes.exhaustion";
/** @type {`${"create" | "update" | "delete"}ActiveEffect`[]} */
const EFFECT_HOOKS = ["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"];
const EFFECT_WAIT_MS = 5000;
const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"];
const HIT_DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];

/**
 * @param {Actor | Item} document
 * @returns {Data}
 */
export const dataOf = (document) => document.system;

/** @param {Item} item  Its identifier is the same in every language. */
export const identifierOf = (item) => String(Reflect.get(item, "identifier")).slice(0, 200);

/** @param {Actor} actor */
export const isCharacter = ({ type }) => String(type) === "character";

/** @type {Map<string, Data>} */
const answers = new Map();

/**
 * Asks Python something that no scene bears on, and so only once.
 * @param {string} name
 * @param {Data} [params]
 */
export function lookUp(name, params = {}) {
  const [key, snapshot] = [JSON.stringify([name, params]), { game: "dnd5e", tokens: [] }];
  const answer = answers.get(key) ?? python.call("host.query", { name, params, snapshot });
  answers.set(key, answer);
  return answer;
}

/** @param {unknown} value */
const bonus = (value) => whole(value, -100, 100);

/**
 * @param {unknown} length
 * @param {unknown} units
 */
export const feet = (length, units) =>
  within(Math.round(Number(length) * (FEET_IN[String(units)] ?? 1) * 100) / 100, 0, 100_000);

/** @param {Actor} actor */
export function valuesOf(actor) {
  const { abilities, attributes = {}, details, skills, traits } = dataOf(actor);
  const { ac, hp, death, movement, senses } = attributes;
  const speeds = movement?.speeds ?? movement;
  /** @type {(ids: string[], lengths?: Data, units?: string) => Data} */
  const inFeet = (ids, lengths, units) =>
    Object.fromEntries(ids.map((id) => [id, feet(lengths?.[id], units)]));
  const feats = actor.items.filter(({ type }) => String(type) === "feat");
  return {
    character: isCharacter(actor),
    size: SIZES[traits?.size] ?? "medium",
    hp: whole(hp?.value),
    max_hp: whole(hp?.effectiveMax ?? hp?.max),
    temp_hp: whole(hp?.temp),
    ac: bonus(ac?.value - coverIn(ac)),
    speed: feet(speeds?.walk, movement?.units),
    speeds: inFeet(["fly", "swim", "climb", "burrow"], speeds, movement?.units),
    senses: inFeet(SENSES, senses?.ranges ?? senses, senses?.units),
    feats: feats.map(identifierOf).filter(Boolean).slice(0, 500),
    nimble: !!foundry.utils.getProperty(actor, "flags.dnd5e.halflingNimbleness"),
    ...(details?.type?.swarm && { creature_type: "swarm" }),
    level: whole(details?.level, 1, 20),
    xp: isCharacter(actor) ? whole(details?.xp?.value, 0, 1e12) : 0,
    exhaustion: whole(attributes.exhaustion, 0, 10),
    inspiration: !!attributes.inspiration,
    abilities: renamed(ABILITIES, (id) => bonus(abilities?.[id]?.mod)),
    saves: renamed(ABILITIES, (id) => bonus(abilities?.[id]?.save?.value)),
    skills: renamed(SKILLS, (id) => bonus(skills?.[id]?.total)),
    hit_dice: hitDiceOf(actor),
    death_saves: { success: whole(death?.success), failure: whole(death?.failure) },
    tools: trainingOf(actor),
  };
}

/**
 * An AC that is typed in whole, which dnd5e 6 calls an override, has no cover added to it.
 * @param {Data | undefined} ac
 */
const coverIn = (ac) =>
  ac?.calc === "flat" || Number.isFinite(ac?.override) ? 0 : (ac?.cover ?? 0);

/**
 * Each class of a character has its own Hit Dice; a monster has one pool.
 * @param {Actor} actor
 * @returns {{die: string, left: number, spend(more: number): Promise<unknown>}[]}
 */
function poolsOf(actor) {
  const pool = (/** @type {Actor | Item} */ holder, /** @type {string} */ path) => {
    const hd = /** @type {Data} */ (foundry.utils.getProperty(holder, path) ?? {});
    /** @param {number} more */
    const spend = (more) => holder.update({ [`${path}.spent`]: whole(hd.spent + more) });
    return { die: `d${String(hd.denomination).replace("d", "")}`, left: whole(hd.value), spend };
  };
  if (!isCharacter(actor)) return [pool(actor, "system.attributes.hd")];
  const classes = actor.items.filter(({ type }) => String(type) === "class");
  return classes.map((item) => pool(item, "system.hd"));
}

/** @param {Actor} actor */
function hitDiceOf(actor) {
  const left = Object.fromEntries(HIT_DICE.map((die) => [die, 0]));
  for (const pool of poolsOf(actor)) if (pool.die in left) left[pool.die] += pool.left;
  return left;
}

/**
 * @param {Actor} actor
 * @param {Data | null} wanted
 */
async function writeHitDice(actor, wanted) {
  for (const die of HIT_DICE) {
    for (const pool of poolsOf(actor).filter((each) => each.die === die)) {
      const more = hitDiceOf(actor)[die] - whole(wanted?.[die]);
      if (more) await pool.spend(Math.min(more, pool.left));
    }
  }
}

/**
 * The system reads Exhaustion from an effect, which it writes only after the actor's update.
 * @param {Actor} actor
 * @param {unknown} value
 */
async function writeExhaustion(actor, value) {
  const level = whole(value);
  const { promise, resolve } = Promise.withResolvers();
  const check = () => void (dataOf(actor).attributes.exhaustion === level && resolve(null));
  const ids = EFFECT_HOOKS.map((hook) => Hooks.on(hook, check));
  try {
    await actor.update(/** @type {Data} */ ({ [EXHAUSTION]: level }), { diff: false });
    check();
    setTimeout(resolve, EFFECT_WAIT_MS);
    await promise;
  } finally {
    EFFECT_HOOKS.forEach((hook, n) => Hooks.off(hook, ids[n]));
  }
}

/**
 * A sheet may list a whole category of tools, and one that is carried may give proficiency itself.
 * @param {Actor} actor
 */
function trainingOf(actor) {
  const { tools, attributes, abilities } = dataOf(actor);
  const categories = isRunning() ? lookUp("tool_categories") : {};
  /** @type {[string, number, number][]} */
  const known = [];
  for (const [id, { value, total }] of Object.entries(tools ?? {}))
    for (const tool of categories[id] ?? [id]) known.push([tool, value, total]);
  for (const item of actor.items.filter(({ type }) => String(type) === "tool")) {
    const { type, ability, proficiencyMultiplier: times } = dataOf(item);
    const total = (abilities?.[ability]?.mod ?? 0) + Math.floor(times * attributes?.prof);
    if (type?.baseItem) known.push([type.baseItem, times, total]);
  }
  const best = new Map(known.toSorted((a, b) => a[1] - b[1]).map((each) => [each[0], each]));
  return [...best.values()].slice(0, 200).map(([tool, times, total]) => ({
    tool,
    proficiency: times >= 2 ? "expert" : times >= 1 ? "proficient" : times ? "half" : "untrained",
    bonus: bonus(total),
  }));
}

/**
 * @param {string} path
 * @param {(value: any) => unknown} cleaned
 * @returns {(actor: Actor, value: any) => unknown}
 */
const at = (path, cleaned) => (actor, value) =>
  actor.update({ [`system.${path}`]: cleaned(value) });

export const WRITERS = {
  hp: at("attributes.hp.value", whole),
  temp_hp: at("attributes.hp.temp", whole),
  xp: at("details.xp.value", (xp) => whole(xp, 0, 1e12)),
  exhaustion: writeExhaustion,
  inspiration: at("attributes.inspiration", Boolean),
  death_saves: at("attributes.death", (saves) => ({
    success: whole(saves?.success),
    failure: whole(saves?.failure),
  })),
  hit_dice: writeHitDice,
};
