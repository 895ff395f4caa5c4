/** What has been typed and not saved. It outlives a closed editor, a reload and a frozen page. */

import { readLocal, writeLocal } from "../local.mjs";

export class Drafts {
  #name;

  /** @param {string} place  The world or table, and its game. */
  constructor(place) {
    this.#name = `drafts.${place}`;
  }

  /** @returns {Map<string, string>} By the editor's entry, the one typed in latest last. */
  all() {
    return new Map(readLocal(this.#name));
  }

  /**
   * @param {string} entry
   * @param {string | null} source  Null drops the draft.
   */
  keep(entry, source) {
    const drafts = this.all();
    drafts.delete(entry);
    if (source !== null) drafts.set(entry, source);
    writeLocal(this.#name, drafts.size ? [...drafts] : null);
  }
}
