/**
 * Notices that a table's own code froze the page last time, so that this start can leave it out.
 * A note is made before the code runs, and removed a little later. A frozen page removes nothing.
 */

import { readLocal, writeLocal } from "./local.mjs";

const WATCH_MS = 5000;
const SLACK_MS = 1500;

const sleep = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));

export class FreezeGuard {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #name;

  /** @param {string} name  What the note is kept under. */
  constructor(name) {
    this.#name = `running.${name}`;
  }

  /**
   * Whether this very code froze the page. If not, it is watched from now on.
   * @param {string} code
   */
  async froze(code) {
    const note = readLocal(this.#name);
    if (note?.code === code) {
      // The note may be that of another tab, which is starting now.
      await sleep(Math.min(WATCH_MS, note.until - Date.now()) + SLACK_MS);
      if (readLocal(this.#name)?.until === note.until) return true;
    }
    this.watch(code);
    // Firefox stores the note only when this task has ended.
    await sleep(0);
    return false;
  }

  /** @param {string} code  It is about to run. */
  watch(code) {
    writeLocal(this.#name, { code, until: Date.now() + WATCH_MS });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.forget, WATCH_MS);
    addEventListener("pagehide", this.forget);
  }

  forget = () => {
    clearTimeout(this.#timer);
    removeEventListener("pagehide", this.forget);
    writeLocal(this.#name, null);
  };
}
