/** The table's dice. */

const RANGE = 2 ** 32;

/**
 * @param {number} count
 * @param {number} sides
 */
export function roll(count, sides) {
  // Numbers past the last whole run of faces would favour the low ones.
  const fair = RANGE - (RANGE % sides);
  const faces = [];
  while (faces.length < count) {
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    if (number < fair) faces.push((number % sides) + 1);
  }
  return faces;
}
