/** An `mta` actor's dots, and its Disciplines, Merits and specialties by name. */

import { whole } from "../world/numbers.mjs";

/** @import { Data } from "../../scripts/types.js" */

export const MOST_DOTS = 30;
const MOST_TRAITS = 200;

/** @param {Record<string, string>} groups  The traits of each group, as the system names them. */
function pathsOf(groups) {
  const paths = Object.entries(groups).flatMap(([group, traits]) =>
    traits.split(" ").map((trait) => [trait.replace("Ken", "_ken"), `${group}.${trait}`]),
  );
  return /** @type {Record<string, string>} */ (Object.fromEntries(paths));
}

export const ATTRIBUTES = pathsOf({
  attributes_mental: "intelligence wits resolve",
  attributes_physical: "strength dexterity stamina",
  attributes_social: "presence manipulation composure",
});
export const SKILLS = pathsOf({
  skills_mental: "academics computer crafts investigation medicine occult politics science",
  skills_physical: "athletics brawl drive firearms larceny stealth survival weaponry",
  skills_social:
    "animalKen empathy expression intimidation persuasion socialize streetwise subterfuge",
});
export const IN_FIGHTS = pathsOf({ disciplines_common: "celerity resilience" });

/** By their English names, which the rules translate for each reader. */
const DISCIPLINES = {
  Animalism: "disciplines_common.animalism",
  Auspex: "disciplines_unique.auspex",
  Crúac: "disciplines_common.cruac",
  Dominate: "disciplines_unique.dominate",
  Majesty: "disciplines_unique.majesty",
  Nightmare: "disciplines_unique.nightmare",
  Obfuscate: "disciplines_common.obfuscate",
  Protean: "disciplines_unique.protean",
  "Theban Sorcery": "disciplines_unique.thebanSorcery",
  Vigor: "disciplines_common.vigor",
};

/**
 * @param {Actor | Item} document
 * @param {string} path
 * @returns {any}
 */
export function at(document, path) {
  return foundry.utils.getProperty(document, `system.${path}`);
}

/**
 * A trait is usually an object, but a few are stored as bare numbers.
 * @param {Actor} actor
 * @param {string} path
 */
export function dots(actor, path, most = MOST_DOTS) {
  const trait = at(actor, path);
  return whole(typeof trait === "number" ? trait : (trait?.final ?? trait?.value), 0, most);
}

/**
 * The update that gives a trait so many dots. Those from an item or an effect are not written in.
 * @param {Actor} actor
 * @param {string} path
 * @param {unknown} wanted
 * @returns {Data}
 */
export function withDots(actor, path, wanted) {
  const trait = at(actor, path);
  if (typeof trait === "number") return { [`system.${path}`]: whole(wanted) };
  return { [`system.${path}.value`]: whole(trait?.value) + whole(wanted) - dots(actor, path) };
}

/**
 * @param {Actor} actor
 * @param {Record<string, string>} paths
 * @param {Data} wanted
 */
export function writeDots(actor, paths, wanted) {
  const changes = Object.entries(wanted).map(([name, n]) => withDots(actor, paths[name], n));
  return actor.update(Object.assign({}, ...changes));
}

/** @param {unknown} name */
const short = (name) => String(name ?? "").slice(0, 500);

/**
 * The system's own Disciplines and then the actor's, each as a name and a path.
 * @param {Actor} actor
 */
function disciplinePaths(actor) {
  const own = Object.entries(at(actor, "disciplines_own") ?? {});
  const named = own.map(([key, trait]) => [short(trait?.label), `disciplines_own.${key}`]);
  return [...Object.entries(DISCIPLINES), ...named];
}

/** @param {Actor} actor */
const meritItems = (actor) => actor.items.filter(({ type }) => String(type) === "merit");

/** @param {Actor} actor */
export function namedTraits(actor) {
  const rated = (/** @type {{name: string, dots: number}[]} */ traits) =>
    traits.filter((trait) => trait.dots).slice(0, MOST_TRAITS);
  const specialties = Object.entries(SKILLS).flatMap(([skill, path]) =>
    [at(actor, `${path}.specialties`) ?? []].flat().map((name) => ({ name: short(name), skill })),
  );
  return {
    disciplines: rated(
      disciplinePaths(actor).map(([name, path]) => ({ name, dots: dots(actor, path) })),
    ),
    merits: rated(
      meritItems(actor).map((item) => ({
        name: short(item.name),
        dots: whole(at(item, "rating"), 0, MOST_DOTS),
      })),
    ),
    specialties: specialties.filter(({ name }) => name).slice(0, MOST_TRAITS),
  };
}

/**
 * One that is taken off the sheet is left with no dots, so that nothing of the system's is lost.
 * @param {Actor} actor
 * @param {Data[] | null} wanted
 */
export function writeDisciplines(actor, wanted) {
  const left = [...(wanted ?? [])];
  const changes = disciplinePaths(actor).map(([name, path]) =>
    withDots(actor, path, takeNamed(left, name)?.dots),
  );
  const keys = Object.keys(at(actor, "disciplines_own") ?? {});
  const last = Math.max(0, ...keys.map((key) => whole(key)));
  const added = left.map(({ name, dots: value }, n) => ({
    [`system.disciplines_own.${last + n + 1}`]: { label: name, value },
  }));
  return actor.update(Object.assign({}, ...changes, ...added));
}

/**
 * As with Disciplines, an item is never deleted: it may hold a description.
 * @param {Actor} actor
 * @param {Data[] | null} wanted
 */
export async function writeMerits(actor, wanted) {
  const left = [...(wanted ?? [])];
  for (const item of meritItems(actor)) {
    const rating = whole(takeNamed(left, short(item.name))?.dots);
    if (rating !== at(item, "rating"))
      await item.update(/** @type {Data} */ ({ system: { rating } }));
  }
  /** @type {any[]} */
  const added = left
    .filter(({ name }) => name.trim())
    .map(({ name, dots: rating }) => ({ name, type: "merit", system: { rating } }));
  if (added.length) await actor.createEmbeddedDocuments("Item", added);
}

/**
 * @param {Actor} actor
 * @param {Data[] | null} wanted
 */
export function writeSpecialties(actor, wanted) {
  const changes = Object.entries(SKILLS).map(([skill, path]) => [
    `system.${path}.specialties`,
    (wanted ?? []).filter((each) => each.skill === skill).map(({ name }) => name),
  ]);
  return actor.update(Object.fromEntries(changes));
}

/**
 * Removes the first trait of this name from the list, and returns it.
 * @param {Data[]} traits
 * @param {string} name
 */
function takeNamed(traits, name) {
  const plain = (/** @type {string} */ text) => text.trim().toLowerCase();
  const found = traits.findIndex((trait) => plain(trait.name) === plain(name));
  return found < 0 ? undefined : traits.splice(found, 1)[0];
}
