import assert from "node:assert/strict";
import { test } from "node:test";
import { inFreePlaces } from "../../vtt-module/table/map/free-places.mjs";
import { countAndName, rank } from "../../vtt-module/table/panels/search.mjs";

const map = (rest) => ({ grid: { type: "square" }, size: [6, 6], tokens: [], walls: [], ...rest });
const at = (x, y, width = 1) => ({ x, y, width, height: width });
const places = (tokens) => tokens.map(({ x, y }) => `${x},${y}`);

test("a name is found in either language, in any order and case, with or without ё", () => {
  const names = ["Adult Black Dragon", "Взрослый чёрный дракон"];
  for (const typed of ["dragon black", " ЧЕРНЫЙ  драк", "чёрный", ""])
    assert.ok(rank(names, typed) < Infinity, typed);
  assert.equal(rank(names, "red dragon"), Infinity);
});

test("the whole name comes before a beginning, and that before a middle", () => {
  const names = ["Werewolf", "Dire Wolf", "Wolfhound", "Wolf"];
  const sorted = names.toSorted((a, b) => rank([a], "wolf") - rank([b], "wolf"));
  assert.deepEqual(sorted, names.toReversed());
});

test("a count and a plural are read as a GM types them", () => {
  const names = ["Hobgoblin", "Goblin Boss", "Goblin", "Гоблин", "Dire Wolf", "Wolf", "Ogre"];
  names.push("Harpy", "Лютый волк", "Волк", "Гигантская крыса", "Крыса");
  const expected = {
    "3 goblins": "3 Goblin",
    "goblin x3": "3 Goblin",
    "12 Гоблинов": "12 Гоблин",
    "2x wolves": "2 Wolf",
    "2 ogres": "2 Ogre",
    "harpies 4": "4 Harpy",
    "2 лютых волка": "2 Лютый волк",
    "5 гигантских крыс": "5 Гигантская крыса",
  };
  for (const [typed, meant] of Object.entries(expected)) {
    const { count, name } = countAndName(typed);
    const [best] = names.toSorted(
      (a, b) => Math.min(9, rank([a], name)) - Math.min(9, rank([b], name)),
    );
    assert.equal(`${count} ${best}`, meant);
  }
  assert.deepEqual(countAndName("2 xorns"), { count: "2", name: "xorns" });
});

for (const type of ["square", "hex", "gridless"]) {
  test(`new tokens each get a place of their own on a ${type} map`, () => {
    const encounter = map({ grid: { type }, tokens: [at(2, 2)] });
    const placed = inFreePlaces(encounter, Array(8).fill(at(2, 2)));
    assert.equal(new Set(["2,2", ...places(placed)]).size, 9);
  });
}

test("they fill a room before they go through its walls", () => {
  const walls = [
    { from: [0, 1], to: [4, 1] },
    { from: [4, 1], to: [4, 0] },
  ];
  const placed = places(inFreePlaces(map({ walls }), Array(5).fill(at(0, 0))));
  assert.deepEqual(placed, ["0,0", "1,0", "2,0", "3,0", "0,1"]);
});

test("a large token keeps on the map, and off the large one that is there", () => {
  const [{ x, y }] = inFreePlaces(map({ tokens: [at(4, 4, 2)] }), [at(5, 5, 2)]);
  assert.ok(["2,4", "4,2"].includes(`${x},${y}`));
});
