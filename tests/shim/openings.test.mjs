import assert from "node:assert/strict";
import { test } from "node:test";
import { leftAround } from "../../vtt-module/table/map/openings.mjs";

const wall = (x0, y0, x1, y1) => ({ from: [x0, y0], to: [x1, y1] });
const cut = (walls, { from, to }) => walls.flatMap((each) => leftAround(each, from, to));

test("a door across the joint of two walls makes a doorway in both", () => {
  const walls = [wall(0, 0, 3, 0), wall(6, 0, 3, 0)];
  assert.deepEqual(cut(walls, wall(2, 0, 4, 0)), [wall(0, 0, 2, 0), wall(6, 0, 4, 0)]);
});

test("it replaces the pieces that it covers, and leaves walls that cross or only touch it", () => {
  const others = [wall(3, -2, 3, 2), wall(4, 0, 9, 0), wall(0, 1, 9, 1)];
  assert.deepEqual(cut([wall(2, 0, 3, 0), wall(3, 0, 4, 0), ...others], wall(4, 0, 2, 0)), others);
});

test("in a wall that is a little off the grid, jambs close the gaps at its ends", () => {
  assert.deepEqual(cut([wall(0, 0.1, 6, 0.1)], wall(2, 0, 3, 0)), [
    wall(0, 0.1, 2, 0.1),
    wall(2, 0.1, 2, 0),
    wall(3, 0.1, 6, 0.1),
    wall(3, 0, 3, 0.1),
  ]);
});
