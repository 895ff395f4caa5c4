import { Strict } from "../../common/strict.mjs";
import { escapeHTML } from "../../common/utils.mjs";
import { cleanHTML, element } from "./dom.mjs";

/** Notices stay, and let the mouse through, so that no test races a timer. */
export class Notifications extends Strict {
  #shown = [];

  /** The message is markup, as in Foundry: only what comes in `format` is escaped. */
  notify(message, type = "info", { localize = false, format, escape = true } = {}) {
    let text = message instanceof Error ? escapeHTML(message.message) : String(message);
    if (format) {
      const values = Object.entries(format).map(([key, value]) => [
        key,
        escape ? escapeHTML(value) : value,
      ]);
      text = game.i18n.format(text, Object.fromEntries(values));
    } else if (localize) text = game.i18n.localize(text);
    const node = element(`li.notification.${type}`, { innerHTML: cleanHTML(text) });
    document.getElementById("notifications").append(node);
    return {
      id: this.#shown.push(node),
      type,
      message: text,
      element: node,
      remove: () => node.remove(),
    };
  }

  info(message, options) {
    return this.notify(message, "info", options);
  }
  warn(message, options) {
    return this.notify(message, "warning", options);
  }
  error(message, options) {
    return this.notify(message, "error", options);
  }
  success(message, options) {
    return this.notify(message, "success", options);
  }
  remove(notification) {
    this.#shown[(notification.id ?? notification) - 1]?.remove();
  }
  clear() {
    this.#shown.forEach((node) => node.remove());
  }
}
