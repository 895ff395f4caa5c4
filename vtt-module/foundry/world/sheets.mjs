/** An actor as Python's sheet, and the sheet's slots back on the actor. */

import { t } from "../../scripts/text.mjs";
import { isRunning } from "../rules.mjs";
import { chosenGame } from "../settings.mjs";
import { system } from "../systems/index.mjs";
import { adjust, withAdjustments } from "./adjustments.mjs";
import { sourceOf, store, stored } from "./flags.mjs";

/** @import { Data, Slot } from "../../scripts/types.js" */

/**
 * By id first, which an actor shares with those of its unlinked tokens.
 * @type {Map<string | null, WeakMap<Actor, Data>>}
 */
const known = new Map();

/** @param {"items" | "memory"} group  Each game has its own. */
export const groupOf = (group) => `${chosenGame()}.${group}`;

/** @param {string | null} [actorId]  Left out, every sheet is read again. */
export function forgetSheets(actorId) {
  if (actorId) known.delete(actorId);
  else known.clear();
}

/**
 * @param {Actor | null} actor
 * @returns {Data | null}
 */
export function sheetOf(actor) {
  if (!actor || !system().isCreature(actor)) return null;
  const sheets = known.get(actor.id) ?? new WeakMap();
  // A system's adapter may need Python to read a sheet in full.
  if (isRunning()) known.set(actor.id, sheets);
  if (!sheets.has(actor)) {
    const kept = Object.values(stored(actor, groupOf("items")));
    const items = [...actor.items.contents.flatMap((item) => gearOf(item) ?? []), ...kept];
    sheets.set(actor, { ...withAdjustments(actor, "sheet", system().values(actor)), items });
  }
  return sheets.get(actor) ?? null;
}

/**
 * @param {Item} item
 * @returns {Data | null}
 */
export function gearOf(item) {
  const gear = ownGear(item);
  return gear && { ...withAdjustments(item, "gear", gear), id: item.id };
}

/** @param {Item} item */
function ownGear(item) {
  const gear = system().gear(item);
  return gear && { ...gear, name: item.name.slice(0, 500) };
}

/**
 * A whole item of the system's is read as its own data, so that it comes back exactly as it was.
 * @param {Actor} actor
 * @param {Slot} slot
 */
export function readSheet(actor, { kind, item = "", key = "" }) {
  const sheet = sheetOf(actor);
  if (kind === "sheet") return sheet?.[key];
  const gear = sheet?.items.find((/** @type {Data} */ { id }) => id === item);
  const native = actor.items.get(item);
  if (kind === "gear") return gear?.[key];
  return native ? { native: sourceOf(native) } : gear;
}

/**
 * @param {Actor} actor
 * @param {Slot} slot
 * @param {any} value
 */
export function writeSheet(actor, { kind, item = "", key = "" }, value) {
  if (kind === "item") return writeItem(actor, item, value);
  if (kind === "gear") return writeGear(actor, item, key, value);
  const { writers } = system();
  if (Object.hasOwn(writers, key)) return writers[key](actor, value);
  return adjust(actor, "sheet", system().values(actor), key, value);
}

/**
 * @param {Actor} actor
 * @param {string} id
 * @param {string} key
 * @param {any} value
 */
function writeGear(actor, id, key, value) {
  const [item, { gearWriters }] = [actor.items.get(id), system()];
  if (item && Object.hasOwn(gearWriters, key)) return item.update(gearWriters[key](value, item));
  if (item) return adjust(item, "gear", ownGear(item) ?? {}, key, value);
  const kept = stored(actor, groupOf("items"))[id];
  if (!kept) throw new Error(t("foundry.deleted"));
  return store(actor, groupOf("items"), { [id]: { ...kept, [key]: value ?? undefined } });
}

/**
 * @param {Actor} actor
 * @param {string} id
 * @param {Data | null} value  Python's item, or one that `readSheet` gave.
 */
async function writeItem(actor, id, value) {
  const source = value?.native ?? (value?.source && handedOver(value));
  await actor.items.get(id)?.delete();
  if (source)
    await actor.createEmbeddedDocuments("Item", [{ ...source, _id: id }], { keepId: true });
  else if (value || id in stored(actor, groupOf("items")))
    await store(actor, groupOf("items"), { [id]: value });
}

/** @param {Data} gear  One that has changed hands, with the system's own record of it. */
function handedOver({ source, quantity, equipped }) {
  const data = JSON.parse(source);
  const carried = Object.entries({ quantity, equipped, container: null });
  for (const [key, value] of carried) if (key in data.system) data.system[key] = value;
  return data;
}
