/** A token's menu. An unavailable action gives its reasons, and still opens for the GM to allow. */

import { button, el } from "./dom.mjs";

/** @import { MenuItem } from "../types.js" */

const MARGIN = 8;

/** @type {() => void} */
let closeOpenMenu = () => {};

export function closeMenu() {
  closeOpenMenu();
}

/**
 * @param {{title: string, summary?: string[], items: MenuItem[]}} content
 * @param {{x: number, y: number}} at
 */
export function openMenu({ title, summary = [], items }, { x, y }) {
  closeMenu();
  const focused = document.activeElement;
  const listening = new AbortController();
  const sections = [...Map.groupBy(items, ({ section }) => section ?? "")].map(([name, entries]) =>
    el(
      "div",
      { role: "group", "aria-label": name },
      name && el("h3", {}, name),
      entries.map(drawItem),
    ),
  );
  const menu = el(
    "div",
    { class: "pyrules pyrules-menu", role: "menu", "aria-label": title, tabindex: -1, onkeydown },
    el(
      "header",
      {},
      el("h2", {}, title),
      summary.map((line) => el("p", {}, line)),
    ),
    el("div", { class: items.length > 12 ? "pyrules-columns" : null }, sections),
  );
  menu.addEventListener("contextmenu", (event) => event.preventDefault());
  document.body.append(menu);
  menu.style.left = `${Math.max(MARGIN, Math.min(x, innerWidth - menu.offsetWidth - MARGIN))}px`;
  menu.style.top = `${Math.max(MARGIN, Math.min(y, innerHeight - menu.offsetHeight - MARGIN))}px`;
  menu.focus();

  addEventListener(
    "pointerdown",
    ({ target }) => target instanceof Node && !menu.contains(target) && closeMenu(),
    { capture: true, signal: listening.signal },
  );
  closeOpenMenu = () => {
    closeOpenMenu = () => {};
    listening.abort();
    menu.remove();
    if (focused instanceof HTMLElement || focused instanceof SVGElement)
      focused.focus({ preventScroll: true });
  };

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    event.stopPropagation();
    const entries = [...menu.querySelectorAll("button")];
    const at = entries.findIndex((entry) => entry === document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (event.key === "Escape" || event.key === "Tab") closeMenu();
    else if (next === undefined) return;
    else entries.at(next % entries.length)?.focus();
    event.preventDefault();
  }

  return menu;
}

/** @param {MenuItem} item */
function drawItem({ label, reasons = [], run }) {
  const choose = () => {
    closeMenu();
    run();
  };
  const why = reasons.map((reason) => el("small", {}, reason));
  return button([el("span", {}, label), ...why], choose, {
    role: "menuitem",
    tabindex: -1,
    class: reasons.length ? "pyrules-unavailable" : null,
  });
}
