import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeEdits } from "../../vtt-module/scripts/sheet/merging.mjs";

const axe = { id: "axe", name: "Axe", quantity: 1 };
const arrows = { id: "arrows", name: "Arrow", quantity: 20 };
const opened = {
  hp: 15,
  abilities: { strength: 3, wisdom: 0 },
  items: [axe, arrows],
  feats: ["a"],
};

test("an untouched form changes nothing", () => {
  const now = { ...opened, hp: 6, items: [arrows] };
  assert.deepEqual(mergeEdits(opened, structuredClone(opened), now), now);
});

test("a weapon that was dropped meanwhile does not come back, even if it was edited", () => {
  const rope = { id: "rope" };
  const typed = { ...opened, items: [{ ...axe, name: "Old axe" }, arrows, rope] };
  const { items } = mergeEdits(opened, typed, { ...opened, items: [arrows] });
  assert.deepEqual(items, [arrows, rope]);
});

test("changes to different parts of one item, group or list all count", () => {
  const typed = {
    ...opened,
    abilities: { strength: 4, wisdom: 0 },
    items: [{ ...arrows, name: "Silver arrow" }],
    feats: ["b"],
  };
  const now = {
    hp: 9,
    abilities: { strength: 3, wisdom: 1 },
    items: [axe, { ...arrows, quantity: 19 }, { id: "gem" }],
    feats: ["a", "c"],
  };
  assert.deepEqual(mergeEdits(opened, typed, now), {
    hp: 9,
    abilities: { strength: 4, wisdom: 1 },
    items: [{ id: "arrows", name: "Silver arrow", quantity: 19 }, { id: "gem" }],
    feats: ["c", "b"],
  });
});

test("where both changed one value, the user's own stands", () => {
  assert.equal(mergeEdits(opened, { ...opened, hp: 12 }, { ...opened, hp: 6 }).hp, 12);
});
