/** Where each of the referee's slots lies in a campaign. */

import { t } from "../../scripts/text.mjs";
import {
  byId,
  encounterOf,
  put,
  sheetOf,
  withEncounter,
  withSheet,
  withToken,
} from "./campaign.mjs";

/** @import { Campaign, Data, Slot } from "../types.js" */

/**
 * @param {Campaign} campaign
 * @param {Slot} slot
 */
export function readSlot(campaign, { kind, token: id, item, key = "" }) {
  const encounter = encounterOf(campaign);
  if (kind === "order") return encounter.combat;
  if (!id) return valueOf(encounter.memory, key);
  const token = byId(encounter.tokens, id);
  if (!token) return null;
  const sheet = sheetOf(campaign, token);
  if (kind === "memory") return valueOf(token.memory, key);
  if (kind === "status") return token.statuses?.includes(key) ?? false;
  if (kind === "place") return { x: token.x, y: token.y, elevation: token.elevation ?? 0 };
  if (kind === "presence") return !token.away;
  if (kind === "sheet") return valueOf(sheet, key);
  const held = byId(Array.isArray(sheet?.items) ? sheet.items : [], item);
  return kind === "item" ? held : valueOf(held, key);
}

/**
 * @param {Campaign} campaign
 * @param {Slot} slot
 * @param {any} value
 * @returns {Campaign}
 */
export function writeSlot(campaign, slot, value) {
  const { kind, key = "" } = slot;
  const { memory, tokens } = encounterOf(campaign);
  if (kind === "order") return withEncounter(campaign, { combat: value });
  if (kind === "memory" && !slot.token)
    return withEncounter(campaign, { memory: withValue(memory, key, value) });
  const token = stillThere(byId(tokens, slot.token));
  if (kind === "memory")
    return withToken(campaign, { ...token, memory: withValue(token.memory, key, value) });
  if (kind === "presence") return withToken(campaign, { ...token, away: !value });
  if (kind === "place") {
    const { x, y, elevation } = value ?? {};
    return withToken(campaign, { ...token, x, y, elevation, cells: null });
  }
  if (kind === "status") {
    const others = (token.statuses ?? []).filter((status) => status !== key);
    return withToken(campaign, { ...token, statuses: value ? [...others, key].sort() : others });
  }
  return withSheet(campaign, token, writeSheet(stillThere(sheetOf(campaign, token)), slot, value));
}

/**
 * @param {Data} sheet
 * @param {Slot} slot
 * @param {any} value
 */
function writeSheet(sheet, { kind, item, key = "" }, value) {
  if (kind === "sheet") return withValue(sheet, key, value);
  /** @type {any[]} */
  const items = sheet.items ?? [];
  const held = kind === "gear" ? withValue(stillThere(byId(items, item)), key, value) : value;
  return { ...sheet, items: held ? put(items, held) : items.filter(({ id }) => id !== item) };
}

/**
 * @param {Data | null | undefined} holder
 * @param {string} key
 */
function valueOf(holder, key) {
  return holder && Object.hasOwn(holder, key) ? holder[key] : null;
}

/**
 * Null leaves the key out, so that a value which was never stored goes back to its default.
 * @param {Data | undefined} holder
 * @param {string} key
 * @param {unknown} value
 */
function withValue(holder, key, value) {
  const { [key]: _, ...others } = holder ?? {};
  return value === null ? others : { ...holder, [key]: value };
}

/**
 * @template T
 * @param {T | null | undefined} found
 */
function stillThere(found) {
  if (!found) throw new Error(t("table.deleted"));
  return found;
}
