/** Core's additions to the built-in types, beyond those that the stand-in has. */

function extend(target, methods) {
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
}

export function extendPrimitives() {
  extend(Array, {
    fromRange: (length, first = 0) => Array.from({ length }, (_, n) => first + n),
  });
  extend(Array.prototype, {
    filterJoin(separator) {
      return this.filter(Boolean).join(separator);
    },
    findSplice(test, ...replacement) {
      const index = this.findIndex(test);
      return index < 0 ? null : this.splice(index, 1, ...replacement)[0];
    },
    partition(test) {
      return [this.filter((each) => !test(each)), this.filter(test)];
    },
  });
  extend(Number.prototype, {
    toNearest(step = 1, method = "round") {
      return Number((Math[method](this / step) * step).toFixed(8));
    },
    between(low, high) {
      return this >= Math.min(low, high) && this <= Math.max(low, high);
    },
    paddedString(digits) {
      return String(this).padStart(digits, "0");
    },
    signedString() {
      return `${this < 0 ? "" : "+"}${this}`;
    },
    ordinalString() {
      return String(this);
    },
  });
  extend(String.prototype, {
    slugify({ replacement = "-", strict = false } = {}) {
      const words = this.normalize("NFD")
        .toLowerCase()
        .trim()
        .replace(/[\s-]+/g, replacement);
      return strict ? words.replace(/[^a-z\d_-]/g, "") : words;
    },
    titleCase() {
      return this.toLowerCase().replace(/(^|\s)\S/g, (letter) => letter.toUpperCase());
    },
  });
  extend(Set.prototype, {
    reduce(step, initial) {
      return [...this].reduce(step, initial);
    },
    equals(other) {
      return this.size === other.size && this.isSubsetOf(other);
    },
    toObject() {
      return [...this];
    },
  });
  extend(RegExp, { escape: (text) => text.replace(/[^\w\s]/g, "\\$&") });
}
