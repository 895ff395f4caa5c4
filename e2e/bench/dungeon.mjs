/** A seeded map of rooms with hand-drawn walls and shut doors, at one density for any size. */

const [WIDE, DEEP] = [6, 5];
const PLACES_IN_A_ROOM = [
  [0, 2],
  [1, 2],
  [2, 2],
  [4, 4],
];

export function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

/**
 * Walls are a cell long and lie up to a fifth of a cell off the grid. Each room's north and west
 * sides have a door. Every `sparse`th room holds a foe between two heroes, and an archer.
 */
export function dungeon(columns, rows, { sparse = 3, open = false } = {}) {
  const random = seeded(7);
  const joints = new Map();
  const joint = (x, y) => {
    const key = `${x} ${y}`;
    if (!joints.has(key))
      joints.set(key, [x + (random(41) - 20) / 100, y + (random(41) - 20) / 100]);
    return joints.get(key);
  };
  const [walls, tokens] = [[], []];
  let rooms = 0;
  for (let top = 0; top < rows; top += DEEP) {
    for (let left = 0; left < columns; left += WIDE) {
      const side = (length, at) =>
        Array.from({ length }, (_, n) => ({
          from: at(n),
          to: at(n + 1),
          ...(n === 2 && { door: true, open }),
        }));
      walls.push(
        ...side(WIDE, (n) => joint(left + n, top)),
        ...side(DEEP, (n) => joint(left, top + n)),
      );
      if (rooms++ % sparse) continue;
      for (const [n, [x, y]] of PLACES_IN_A_ROOM.entries()) {
        const id = `t${tokens.length}`;
        tokens.push({
          id,
          name: id,
          x: left + x,
          y: top + y,
          side: n === 1 ? "foes" : "party",
          sheet: {},
        });
      }
    }
  }
  return { size: [columns, rows], walls, tokens };
}

/** A campaign for the table, with one encounter on this map. */
export function campaignOn(map) {
  const encounter = { id: "dungeon", name: "Dungeon", game: "dnd5e", ...map };
  return { format: 1, current: "dungeon", encounters: [encounter] };
}
