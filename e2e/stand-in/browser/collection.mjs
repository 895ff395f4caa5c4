import { guard } from "../common/strict.mjs";

/** Foundry's Map, which iterates over values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }

  get(key, { strict = false } = {}) {
    if (strict && !this.has(key))
      throw new Error(`The key ${key} does not exist in the Collection`);
    return super.get(key);
  }

  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  every(test) {
    return this.contents.every(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  reduce(step, initial) {
    return this.contents.reduce(step, initial);
  }
  forEach(visit) {
    this.contents.forEach((entry) => visit(entry));
  }
  toJSON() {
    return this.contents;
  }
}

Object.setPrototypeOf(Collection.prototype, guard(Map.prototype));
