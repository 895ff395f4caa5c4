/** The browser's store. A campaign is cut into records, and a save writes only the changed ones. */

import { FORMAT } from "./campaign.mjs";

/** @import { Campaign } from "../types.js" */
/** @typedef {Map<string, any>} Records */

const DATABASE = "pyrules-table";
const RECORDS = "records";
const HEAD = keyOf("campaign");

/** Another tab has saved since this one last read. */
export class Overtaken extends Error {}

export class Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Records} */
  #saved = new Map();

  /** Every record, by key. */
  async read() {
    const records = (await this.#begin("readonly")).objectStore(RECORDS);
    const [keys, values] = await Promise.all([records.getAllKeys(), records.getAll()].map(settled));
    this.#saved = new Map(keys.map((key, n) => [String(key), values[n]]));
    return this.#saved;
  }

  /**
   * Saves all of it or none of it.
   * @param {Campaign} campaign
   */
  async write(campaign) {
    const revision = this.#saved.get(HEAD)?.revision;
    const wanted = recordsOf(campaign, (Number(revision) || 0) + 1);
    const transaction = await this.#begin("readwrite");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new Error("AbortError"));
    });
    const records = transaction.objectStore(RECORDS);
    try {
      if ((await settled(records.get(HEAD)))?.revision !== revision) throw new Overtaken();
      for (const [key, value] of wanted)
        if (value !== this.#saved.get(key)) records.put(value, key);
      for (const key of this.#saved.keys()) if (!wanted.has(key)) records.delete(key);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    const failure = await ended;
    if (failure) throw failure;
    this.#saved = wanted;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    if (!this.#database) {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(RECORDS);
      const database = await settled(request);
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#database = undefined;
      };
      this.#database = database;
    }
    return this.#database.transaction(RECORDS, mode);
  }
}

/**
 * @param {Campaign} campaign
 * @param {number} revision
 */
function recordsOf(campaign, revision) {
  /** @type {Records} */
  const records = new Map();
  /** @type {(list: {id: string}[], ...path: string[]) => string[]} */
  const apart = (list, ...path) =>
    list.map((each) => {
      records.set(keyOf(...path, each.id), each);
      return each.id;
    });
  const encounters = campaign.encounters.map(({ walls, difficult, ...encounter }) => {
    const { id, tokens, cards } = encounter;
    records.set(keyOf("walls", id), walls).set(keyOf("difficult", id), difficult);
    return { ...encounter, tokens: apart(tokens, "token", id), cards: apart(cards, "card", id) };
  });
  const characters = apart(campaign.characters, "character");
  const pictures = apart(campaign.pictures, "picture");
  return records.set(HEAD, { ...campaign, revision, encounters, characters, pictures });
}

/**
 * Puts records together again, unchecked. Null if nothing has ever been saved.
 * @param {Records} records
 * @returns {any}
 */
export function campaignIn(records) {
  if (!records.size) return null;
  const { revision: _, ...head } = records.get(HEAD) ?? {};
  // A newer table may cut its campaign up differently.
  if (head.format > FORMAT) return head;
  /** @type {(ids: unknown, ...path: string[]) => unknown} */
  const together = (ids, ...path) =>
    Array.isArray(ids) ? ids.map((id) => records.get(keyOf(...path, id)) ?? null) : null;
  const encounters = [head.encounters].flat().map((encounter) => ({
    ...encounter,
    walls: records.get(keyOf("walls", encounter?.id)) ?? null,
    difficult: records.get(keyOf("difficult", encounter?.id)) ?? null,
    tokens: together(encounter?.tokens, "token", encounter?.id),
    cards: together(encounter?.cards, "card", encounter?.id),
  }));
  const characters = together(head.characters, "character");
  return { ...head, encounters, characters, pictures: together(head.pictures, "picture") };
}

/** @param {...string} path */
function keyOf(...path) {
  return path.map((part) => encodeURIComponent(part)).join("/");
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
