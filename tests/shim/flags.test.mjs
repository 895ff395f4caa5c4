import assert from "node:assert/strict";
import { test } from "node:test";
import * as utils from "../../e2e/stand-in/common/utils.mjs";
import { store, stored } from "../../vtt-module/foundry/world/flags.mjs";

globalThis.foundry = { utils };

function documentWith(memory) {
  const document = { flags: { pyrules: { format: 1, dnd5e: { memory } } } };
  document.update = (changes) => utils.mergeObject(document, utils.expandObject(changes));
  return document;
}

test("any key is read back as it was written, and can be removed", () => {
  const keys = ["luck", "luck.used", "-=luck", "==luck", "50%2e", "__proto__", "constructor", "ы"];
  const values = Object.fromEntries(keys.map((key, n) => [key, { n }]));
  const document = documentWith({});
  store(document, "dnd5e.memory", values);
  assert.deepEqual(stored(document, "dnd5e.memory"), values);
  store(document, "dnd5e.memory", Object.fromEntries(keys.map((key) => [key, null])));
  assert.deepEqual(stored(document, "dnd5e.memory"), {});
});

test("a key that the first release wrote as it is gives way to a new value", () => {
  const document = documentWith({ "50%": "1", luck: { used: "1" } });
  assert.deepEqual(stored(document, "dnd5e.memory"), { "50%": 1 });
  store(document, "dnd5e.memory", { "50%": 2, "luck.used": 2 });
  assert.deepEqual(stored(document, "dnd5e.memory"), { "50%": 2, "luck.used": 2 });
});

test("a long value is written in parts, and only the parts that change are sent again", () => {
  const log = Array.from({ length: 500 }, (_, n) => ({ n, text: "},{" }));
  const document = documentWith({});
  store(document, "dnd5e.memory", { log });
  const { update } = document;
  let sent = 0;
  document.update = (changes) => update(changes, (sent = JSON.stringify(changes).length));
  for (const changed of [[...log, { n: 500 }], log, log.with(7, { n: 9, text: "},{" })]) {
    store(document, "dnd5e.memory", { log: changed });
    assert.deepEqual(stored(document, "dnd5e.memory"), { log: changed });
    assert.ok(sent < 2000, `${sent} characters`);
  }
  store(document, "dnd5e.memory", { log: [] });
  assert.deepEqual(Object.values(document.flags.pyrules.dnd5e.memory).filter(Boolean), ["[]"]);
});
