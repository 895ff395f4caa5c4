/** The helpers of core's that the system uses, beyond those that the stand-in has. */

import { fromUuidSync as fromAbsoluteUuid } from "../../stand-in/browser/documents/document.mjs";
import * as plain from "../../stand-in/common/utils.mjs";

const { deepClone, expandObject, isPlain } = plain;

export const getProperty = (object, path) => (path ? plain.getProperty(object, path) : undefined);

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (isPlain(value)) return "Object";
  const kinds = [Array, Set, Map, Promise, Error, HTMLElement];
  return kinds.find((kind) => value instanceof kind)?.name ?? "Unknown";
}

export function mergeObject(original, other, options = {}) {
  const { inplace = true, overwrite = true, recursive = true, performDeletions } = options;
  const { insertKeys = true, insertValues = true } = options;
  const merge = (target, source, mayInsert) => {
    for (const [key, value] of Object.entries(source)) {
      if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
      else if (recursive && isPlain(value) && isPlain(target[key]))
        merge(target[key], value, insertValues);
      else if (key in target ? overwrite || target[key] === undefined : mayInsert)
        target[key] = isPlain(value) ? merge({}, value, true) : value;
    }
    return target;
  };
  const isDotted = (key) => key.includes(".");
  const expanded = (object) => (Object.keys(object).some(isDotted) ? expandObject(object) : object);
  const target = inplace ? original : deepClone(original);
  for (const key of Object.keys(target).filter(isDotted)) {
    plain.setProperty(target, key, target[key]);
    delete target[key];
  }
  return merge(target, expanded(other ?? {}), insertKeys);
}

export const isSubclass = (child, parent) => child === parent || child?.prototype instanceof parent;

export function getDefiningClass(object, member) {
  const isStatic = typeof object === "function";
  let holder = object;
  while (holder && !Object.hasOwn(holder, member)) holder = Object.getPrototypeOf(holder);
  return isStatic ? holder : holder?.constructor;
}

export function deleteProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  return delete keys.reduce((at, key) => at?.[key], object)?.[last];
}

export const invertObject = (object) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));

export const isDeletionKey = (key) => /^[-=]=/.test(key);

export function logCompatibilityWarning(message) {
  console.warn(`deprecated: ${message}`);
}

export function parseHTML(markup) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: markup });
  return content.children.length > 1 ? content.children : content.firstElementChild;
}

/** There are no compendiums here, so no uuid has a collection. */
export function parseUuid(uuid) {
  const parts = String(uuid).split(".");
  const [type, id] = parts.slice(-2);
  const [primaryType, primaryId] = parts.slice(parts[0] === "Compendium" ? 3 : 0);
  const embedded = parts.slice(parts[0] === "Compendium" ? 5 : 2);
  return { uuid, type, id, primaryType, primaryId, documentId: primaryId, embedded };
}

export function fromUuidSync(uuid, { relative } = {}) {
  return fromAbsoluteUuid(uuid?.startsWith(".") ? relative?.uuid + uuid : uuid);
}

export const fromUuid = async (uuid, options) => fromUuidSync(uuid, options);
