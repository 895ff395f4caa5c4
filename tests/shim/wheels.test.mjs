import assert from "node:assert/strict";
import { test } from "node:test";
import { reasonOf } from "../../vtt-module/scripts/wheels.mjs";

test("a traceback's reason is its last line, and any other error's its first", () => {
  const traceback = "Traceback (most recent call last):\n  File\nKeyError: 'x'\n";
  assert.equal(reasonOf({ name: "PythonError", message: traceback }), "KeyError: 'x'");
  assert.equal(reasonOf(new Error("No network\n at fetch")), "No network");
});
