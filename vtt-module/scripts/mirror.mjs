/** Keeps Python's copy of a scene up to date, sending only what has changed. */

/** @import { Python } from "./python.mjs" */
/** @import { Data, Piece, Setting, Source } from "./types.js" */

/**
 * Python holds one board at a time; this is whose it is.
 * @type {WeakMap<Python, Mirror>}
 */
const holders = new WeakMap();

export class Mirror {
  /** @type {Map<string, string>} */
  #tokens = new Map();
  /** @type {Map<string, string>} */
  #walls = new Map();
  /** @type {WeakMap<object, string>} */
  #written = new WeakMap();
  #setting = "";
  #stale = { tokens: true, walls: true };

  /**
   * @param {Python} python
   * @param {Source} source
   */
  constructor(python, source) {
    this.python = python;
    this.source = source;
  }

  /** Something other than a wall may have changed. It is read again before the next question. */
  touch() {
    this.#stale.tokens = true;
  }

  /** Anything may have changed, walls included. */
  touchWalls() {
    this.#stale = { tokens: true, walls: true };
  }

  /**
   * One of Python's `host.*` calls, about this scene.
   * @param {string} op
   * @param {Data} [params]
   */
  ask(op, params = {}) {
    this.#sync();
    return this.python.call(op.includes(".") ? op : `host.${op}`, params);
  }

  /** @returns {Setting} */
  get setting() {
    return this.source.setting();
  }

  /**
   * @param {string} id
   * @returns {Piece | undefined}
   */
  token(id) {
    this.#sync();
    const json = this.#tokens.get(id);
    return json ? JSON.parse(json) : undefined;
  }

  #sync() {
    const fresh = holders.get(this.python) !== this;
    if (!fresh && !this.#stale.tokens) return;
    const setting = this.source.setting();
    const settingJson = JSON.stringify(setting);
    const pieces = Array.from(this.source.tokens(), keyedById);
    const tokens = this.#compare(fresh ? new Map() : this.#tokens, pieces);
    const walls =
      fresh || this.#stale.walls
        ? this.#compare(fresh ? new Map() : this.#walls, this.source.walls())
        : null;
    this.python.call("host.sync", {
      fresh,
      setting: fresh || settingJson !== this.#setting ? setting : undefined,
      tokens: Object.values(tokens.changed),
      tokens_gone: tokens.gone,
      walls: walls?.changed,
      walls_gone: walls?.gone,
    });
    holders.set(this.python, this);
    this.#setting = settingJson;
    this.#tokens = tokens.now;
    this.#walls = walls?.now ?? this.#walls;
    this.#stale = { tokens: false, walls: false };
  }

  /**
   * @param {Map<string, string>} sent
   * @param {Iterable<[string, object]>} entries
   */
  #compare(sent, entries) {
    /** @type {Map<string, string>} */
    const now = new Map();
    /** @type {Record<string, unknown>} */
    const changed = Object.create(null);
    for (const [id, value] of entries) {
      const json = this.#written.get(value) ?? JSON.stringify(value);
      if (this.source.immutable) this.#written.set(value, json);
      now.set(id, json);
      if (json !== sent.get(id)) changed[id] = value;
    }
    return { now, changed, gone: [...sent.keys()].filter((id) => !now.has(id)) };
  }
}

/**
 * @param {Piece} piece
 * @returns {[string, Piece]}
 */
function keyedById(piece) {
  return [piece.id, piece];
}
