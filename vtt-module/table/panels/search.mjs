/** Finding things by name, as people type it. */

/** @param {string} text */
function wordsIn(text) {
  return (
    text
      .toLowerCase()
      .replaceAll("ё", "е")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/**
 * Whether one of the names holds every word that was typed, in any order.
 * @param {string[]} names
 * @param {string} typed
 */
export function matches(names, typed) {
  return rank(names, typed) < Infinity;
}

/**
 * How well the best of the names fits: 0 if it is what was typed, 1 if words of it begin so, 2 if
 * it merely holds them, and Infinity if it does not.
 * @param {string[]} names
 * @param {string} typed
 */
export function rank(names, typed) {
  const wanted = wordsIn(typed);
  const ranks = names.map(wordsIn).map((words) => {
    if (String(words) === String(wanted)) return 0;
    if (wanted.every((part) => words.some((word) => word.startsWith(part)))) return 1;
    return wanted.every((part) => words.join("").includes(part)) ? 2 : Infinity;
  });
  return Math.min(...ranks);
}
