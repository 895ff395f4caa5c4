/** Saves after every change, keeps tabs in step, and knows when work is not safe. */

import { campaignIn, Overtaken, Store } from "./store.mjs";

/** @import { Campaign } from "../types.js" */
/** @typedef {"full" | "blocked" | "overtaken" | "newer" | "damaged"} Trouble */

export class Saver {
  /** @type {{kind: Trouble, error?: unknown} | null} */
  trouble = null;
  /** Whether another tab has the table open. */
  shared = false;
  /** @type {Map<string, unknown>} What the store held when it was last read. */
  records = new Map();
  /** Called when any of the above, or `state`, changes. */
  onStatus = () => {};
  /** Called when another tab has saved, and this one has nothing to lose by following it. */
  onElsewhere = () => {};

  #store = new Store();
  // Web Locks would do, but plain http has none.
  #tabs = new BroadcastChannel("pyrules-table");
  /** @type {Campaign | null} */
  #unsaved = null;
  #writing = false;
  #hasSaved = false;

  constructor() {
    this.#tabs.onmessage = ({ data }) => this.#hear(data);
    this.#tabs.postMessage("hello");
    addEventListener("pagehide", () => this.#tabs.postMessage("goodbye"));
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  get state() {
    if (this.trouble) return "unsaved";
    return this.#unsaved ? "saving" : "saved";
  }

  /** The stored campaign, unchecked, or null. */
  async load() {
    try {
      this.records = await this.#store.read();
      return campaignIn(this.records);
    } catch (error) {
      this.trouble = { kind: "blocked", error };
      return null;
    }
  }

  /**
   * What is stored cannot be opened, so nothing is written over it.
   * @param {any} error
   */
  leaveAlone(error) {
    this.trouble = { kind: error?.problem === "newer" ? "newer" : "damaged", error };
    this.onStatus();
  }

  /** @param {Campaign} campaign */
  save(campaign) {
    this.#unsaved = campaign;
    const worthTrying = !this.trouble || ["full", "blocked"].includes(this.trouble.kind);
    if (worthTrying) this.#write();
    this.onStatus();
  }

  /**
   * Tries again, even over a damaged campaign.
   * @param {Campaign} campaign
   */
  insist(campaign) {
    this.trouble = null;
    this.save(campaign);
  }

  async #write() {
    if (this.#writing) return;
    this.#writing = true;
    try {
      while (this.#unsaved) {
        const campaign = this.#unsaved;
        await this.#store.write(campaign);
        if (this.#unsaved === campaign) this.#unsaved = null;
      }
      this.trouble = null;
      this.#tabs.postMessage("saved");
      // Unless asked, a browser that is short of room may clear the store by itself.
      if (!this.#hasSaved) navigator.storage?.persist().catch(() => {});
      this.#hasSaved = true;
    } catch (/** @type {any} */ error) {
      const kind = error?.name === "QuotaExceededError" ? "full" : "blocked";
      this.trouble = { kind: error instanceof Overtaken ? "overtaken" : kind, error };
    }
    this.#writing = false;
    this.onStatus();
  }

  /** @param {unknown} news */
  #hear(news) {
    this.shared = news !== "goodbye";
    if (news === "hello") this.#tabs.postMessage("here");
    if (news === "goodbye") this.#tabs.postMessage("hello");
    if (news === "saved" && !this.#unsaved && !this.trouble) this.onElsewhere();
    this.onStatus();
  }
}
