/** Numbers from a game system, which may be missing, text, fractional or absurd. */

const FEET_IN = new Map([
  [/^(m|met(er|re)s?|м|метр.*)\.?$/i, 1 / 0.3],
  [/^(yds?|yards?|яр.*)\.?$/i, 3],
  [/^(mi|miles?|мил.*)\.?$/i, 5280],
  [/^(km|км)\.?$/i, 1000 / 0.3],
]);

/**
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 */
export function within(value, least, most) {
  return Math.min(most, Math.max(least, Number(value) || 0));
}

/** @param {unknown} value */
export function whole(value, least = 0, most = 1_000_000) {
  return Math.trunc(within(value, least, most));
}

/** @param {unknown} units  Any that are not known count as feet. */
export function feetIn(units) {
  return [...FEET_IN].find(([name]) => name.test(String(units).trim()))?.[1] ?? 1;
}

/**
 * @template V
 * @param {Record<string, string>} names  Python's name for each, and the system's.
 * @param {(name: string) => V} valueOf
 */
export function renamed(names, valueOf) {
  return Object.fromEntries(Object.entries(names).map(([ours, theirs]) => [ours, valueOf(theirs)]));
}
