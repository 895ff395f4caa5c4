/**
 * What the module keeps on a document: `flags.pyrules.<group>.<key>`. Each value is a JSON string,
 * because Foundry merges objects into what is there and splits their keys at dots.
 */

import { t } from "../../scripts/text.mjs";

/** @import { Data } from "../../scripts/types.js" */
/** @import { Flagged } from "../foundry.js" */

export const FORMAT = 1;

/**
 * @param {Data | undefined} data
 * @param {string | null | undefined} name  Of whatever holds it.
 */
export function refuseNewer(data, name) {
  if (!(data?.format > FORMAT)) return;
  const problem = t("error.newer", { found: data?.format, limit: FORMAT });
  throw new Error(t("error.at", { field: name ?? "pyrules", problem }));
}

/** @param {Flagged} document */
function flagsOf(document) {
  const flags = /** @type {Data} */ (document.flags).pyrules;
  refuseNewer(flags, "name" in document ? document.name : null);
  return flags ?? {};
}

/**
 * A group's values. One that is damaged reads as absent.
 * @param {Flagged} document
 * @param {string} group
 * @returns {Data}
 */
export function stored(document, group) {
  const texts = foundry.utils.getProperty(flagsOf(document), group) ?? {};
  const values = Object.entries(texts).map(([key, text]) => [key, parsed(text)]);
  return Object.fromEntries(values.filter(([, value]) => value !== null));
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {Flagged} document
 * @param {string} group
 * @param {Data} values  Null removes one.
 */
export function store(document, group, values) {
  flagsOf(document);
  return document.update({ flags: asFlags(group, values) });
}

/**
 * @param {string} group
 * @param {Data} values
 * @returns {Data}
 */
export function asFlags(group, values) {
  const texts = Object.entries(values).map(([key, value]) => [
    key,
    value == null ? null : JSON.stringify(value),
  ]);
  const pyrules = { format: FORMAT };
  foundry.utils.setProperty(pyrules, group, Object.fromEntries(texts));
  return { pyrules };
}

/**
 * A document's data, to make it again from. Foundry's stamps are left out: they would make a
 * document that has been put back look changed.
 * @param {{toObject(): object}} document
 * @returns {any}
 */
export function sourceOf(document) {
  const unstamped = (/** @type {string} */ key, /** @type {any} */ value) =>
    key === "_stats" ? { compendiumSource: value?.compendiumSource ?? null } : value;
  return JSON.parse(JSON.stringify(document.toObject(), unstamped));
}
