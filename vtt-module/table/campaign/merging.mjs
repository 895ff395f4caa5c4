/** Brings another tab's changes into this tab's campaign. */

import { same } from "../../scripts/data.mjs";

/** @import { Campaign } from "../types.js" */

const CLASH = Symbol("both have changed it");

/**
 * `mine` with what `theirs` changed since `base`, or null if both changed the same encounter,
 * character, preset or picture, or both the options or the written rules.
 * @param {Campaign} base
 * @param {Campaign} theirs
 * @param {Campaign} mine
 * @returns {Campaign | null}
 */
export function merge(base, theirs, mine) {
  /** @type {any} */
  const merged = { ...mine };
  for (const name of /** @type {const} */ (["options", "rules"]))
    merged[name] = newest(base[name], theirs[name], mine[name]);
  for (const name of /** @type {const} */ (["encounters", "characters", "presets", "pictures"]))
    merged[name] = mergeLists(base[name], theirs[name], mine[name]);
  return Object.values(merged).includes(CLASH) ? null : merged;
}

/** @param {...{id: string}[]} lists  The base's, theirs and mine. */
function mergeLists(...lists) {
  const [base, theirs, mine] = lists.map((list) => new Map(list.map((each) => [each.id, each])));
  const ids = new Set([...mine.keys(), ...theirs.keys()]);
  const merged = [...ids].map((id) => newest(base.get(id), theirs.get(id), mine.get(id)));
  return merged.includes(CLASH) ? CLASH : merged.filter(Boolean);
}

/** @type {(base: unknown, theirs: unknown, mine: unknown) => unknown} */
function newest(base, theirs, mine) {
  if (theirs === base) return mine;
  return mine === base || same(mine, base) || same(mine, theirs) ? theirs : CLASH;
}

/**
 * A campaign just read, with the parts that have not changed taken from the one already held, so
 * that what is unchanged is identical.
 * @param {Campaign} read
 * @param {Campaign} held
 * @returns {Campaign}
 */
export function reusing(read, held) {
  /** @type {<T>(fresh: T, old: T | undefined) => T} */
  const either = (fresh, old) => (old && same(fresh, old) ? old : fresh);
  /** @type {<T extends {id: string}>(fresh: T[], old: T[]) => T[]} */
  const each = (fresh, old) => {
    const known = new Map(old.map((entry) => [entry.id, entry]));
    return fresh.map((entry) => either(entry, known.get(entry.id)));
  };
  return {
    ...read,
    options: either(read.options, held.options),
    rules: either(read.rules, held.rules),
    encounters: each(read.encounters, held.encounters),
    characters: each(read.characters, held.characters),
    presets: each(read.presets, held.presets),
    pictures: each(read.pictures, held.pictures),
  };
}
