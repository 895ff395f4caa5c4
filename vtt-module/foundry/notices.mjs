/** Telling the user, in Foundry's own way. */

import { explain } from "../scripts/text.mjs";

/** @type {Set<string>} */
const told = new Set();

/**
 * @param {string} message  Plain text. Foundry would read it as markup.
 * @param {"info" | "warn" | "error"} level
 */
export function notify(message, level, permanent = false) {
  ui.notifications?.[level](foundry.utils.escapeHTML(message), { permanent });
}

/** @param {string} message */
export function warnOnce(message) {
  if (!told.has(message)) notify(message, "warn");
  told.add(message);
}

/** @param {string} message  It is news again from now on. */
export function forgetWarning(message) {
  told.delete(message);
}

/** @param {any} error */
export function complain(error) {
  if (!error?.problem) console.warn("pyrules:", error);
  warnOnce(explain(error));
}

/**
 * A hook's listener whose failure is told once, and leaves Foundry to carry on without the rule.
 * @template {unknown[]} A
 * @template R
 * @param {(...args: A) => R} listener
 * @returns {(...args: A) => R | undefined}
 */
export function guarded(listener) {
  return (...args) => {
    try {
      const result = listener(...args);
      if (result instanceof Promise) result.catch(complain);
      return result;
    } catch (error) {
      return void complain(error);
    }
  };
}
