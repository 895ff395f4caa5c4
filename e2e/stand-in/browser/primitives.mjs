function extend(target, methods) {
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
  }
}

/** The most used of Foundry's additions to the built-in types. */
export function extendPrimitives() {
  extend(Math, { clamp: (value, low, high) => Math.min(high, Math.max(value, low)) });
  extend(Number, {
    isNumeric: (value) =>
      value !== null && value !== "" && !Array.isArray(value) && !Number.isNaN(Number(value)),
  });
  extend(String.prototype, {
    capitalize() {
      return this.charAt(0).toUpperCase() + this.slice(1);
    },
  });
  extend(Set.prototype, {
    first() {
      return this.values().next().value;
    },
    find(test) {
      return [...this].find(test);
    },
    some(test) {
      return [...this].some(test);
    },
    every(test) {
      return [...this].every(test);
    },
    filter(test) {
      return new Set([...this].filter(test));
    },
    map(change) {
      return new Set([...this].map(change));
    },
    intersects(other) {
      return this.some((value) => other.has(value));
    },
  });
}
