/** The campaign as it stands, with the steps to undo and redo. */

/** @import { Campaign } from "../types.js" */

const STEPS_KEPT = 200;

export class History {
  /** @type {{before: Campaign, after: Campaign}[]} */
  #done = [];
  /** @type {{before: Campaign, after: Campaign}[]} */
  #undone = [];
  #onChange;

  /**
   * @param {Campaign} campaign
   * @param {() => void} onChange
   */
  constructor(campaign, onChange) {
    this.now = campaign;
    this.#onChange = onChange;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {Campaign} after */
  step(after) {
    if (after === this.now) return;
    this.#done = [...this.#done, { before: this.now, after }].slice(-STEPS_KEPT);
    this.#undone = [];
    this.show(after);
  }

  /**
   * A change that is nothing to undo, such as opening another encounter.
   * @param {Campaign} campaign
   */
  show(campaign) {
    this.now = campaign;
    this.#onChange();
  }

  /** @param {Campaign} campaign */
  restart(campaign) {
    [this.#done, this.#undone] = [[], []];
    this.show(campaign);
  }

  /**
   * Whatever `work` assigns to `now` becomes one step, or none if it fails.
   * @param {() => Promise<void>} work
   */
  async transaction(work) {
    const before = this.now;
    let after;
    try {
      await work();
      after = this.now;
    } finally {
      this.now = before;
    }
    this.step(after);
  }

  undo() {
    const step = this.#done.pop();
    if (!step) return;
    this.#undone.push(step);
    this.show(step.before);
  }

  redo() {
    const step = this.#undone.pop();
    if (!step) return;
    this.#done.push(step);
    this.show(step.after);
  }
}
