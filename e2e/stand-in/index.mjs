export { expect } from "@playwright/test";
export { actor, door, idOf, item, status, token, wall } from "./builders/core.mjs";
export * as dnd5e from "./builders/dnd5e.mjs";
export * as mta from "./builders/mta.mjs";
export { test } from "./fixture.mjs";
