/** Lays what a user changed in an open sheet over the sheet as it is by then. */

import { same } from "../data.mjs";

/**
 * @param {any} opened  As it was when the form was opened.
 * @param {any} typed  As the user has left it.
 * @param {any} now
 * @returns {any}
 */
export function mergeEdits(opened, typed, now) {
  if (same(typed, opened)) return now;
  if (same(now, opened)) return typed;
  if ([opened, typed, now].every(Array.isArray)) return mergeLists(opened, typed, now);
  if (![opened, typed, now].every(isGroup)) return typed;
  const names = Object.keys({ ...now, ...typed });
  return Object.fromEntries(
    names.map((name) => [name, mergeEdits(opened[name], typed[name], now[name])]),
  );
}

/**
 * An entry that has gone since, such as a dropped weapon, stays gone even if it was edited.
 * @param {any[]} opened
 * @param {any[]} typed
 * @param {any[]} now
 */
function mergeLists(opened, typed, now) {
  /** @type {(list: any[], entry: any) => any} */
  const find = (list, entry) =>
    list.find((each) => (entry?.id ? each?.id === entry.id : same(each, entry)));
  const kept = now.flatMap((entry) => {
    const [was, edited] = [find(opened, entry), find(typed, entry)];
    if (was === undefined) return [entry];
    return edited === undefined ? [] : [mergeEdits(was, edited, entry)];
  });
  const isAdded = (/** @type {any} */ entry) =>
    find(opened, entry) === undefined && find(now, entry) === undefined;
  return [...kept, ...typed.filter(isAdded)];
}

/** @param {unknown} value */
function isGroup(value) {
  return !!value && typeof value === "object" && !Array.isArray(value);
}
