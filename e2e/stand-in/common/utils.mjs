export const isPlain = (value) =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  return isPlain(value) ? mapValues(value, deepClone) : value;
}

export function getProperty(object, path) {
  const step = (at, key) => (at && typeof at === "object" && key in at ? at[key] : undefined);
  return step(object, path) ?? path.split(".").reduce(step, object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((at, key) => (at[key] ??= {}), object);
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

/** Splits dotted keys at every depth, inside arrays too. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded;
}

export function flattenObject(object, prefix = "") {
  const flatten = ([key, value]) =>
    isPlain(value) && !isEmpty(value)
      ? flattenObject(value, `${prefix}${key}.`)
      : { [prefix + key]: value };
  return Object.assign({}, ...Object.entries(object).map(flatten));
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, overwrite = true, recursive = true, performDeletions = false } = options;
  const merge = (target, source) => {
    for (const [key, value] of Object.entries(source)) {
      if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
      else if (performDeletions && key.startsWith("==")) target[key.slice(2)] = deepClone(value);
      else if (recursive && isPlain(value) && isPlain(target[key])) merge(target[key], value);
      else if (overwrite || target[key] === undefined) {
        target[key] = isPlain(value) ? merge({}, value) : value;
      }
    }
    return target;
  };
  const dotted = Object.keys(other).some((key) => key.includes("."));
  return merge(inplace ? original : deepClone(original), dotted ? expandObject(other) : other);
}

export function objectsEqual(a, b) {
  const alike = (isPlain(a) && isPlain(b)) || (Array.isArray(a) && Array.isArray(b));
  if (!alike) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => objectsEqual(a[key], b[key]));
}

export function diffObject(original, other) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = null;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (!objectsEqual(original[key], value)) diff[key] = value;
  }
  return diff;
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return typeof value === "object" && Object.keys(value).length === 0;
}

export function randomID(length = 16) {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => letters[byte % letters.length]).join("");
}

export function escapeHTML(text) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  return String(text).replace(/[&<>"']/g, (character) => entities[character]);
}

export const isNewerVersion = (newer, older) =>
  String(newer).localeCompare(String(older), "en", { numeric: true }) > 0;

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}
