/** A rating as a row of dots. */

import { words } from "../text.mjs";
import { el } from "../ui/dom.mjs";

/** @import { SheetField } from "./types.js" */

/**
 * A click on a dot fills up to it, and one on the last filled dot empties that. Arrows and digits
 * do the same. A full row offers one dot more, for elders and monsters.
 * @param {SheetField} field
 * @param {number} value
 * @param {(value: number) => void} onChange
 */
export function drawDots({ name, label, dots = 5 }, value, onChange) {
  const slider = el("span", { role: "slider", tabindex: 0, "aria-label": words(label), onkeydown });

  function draw() {
    const count = Math.max(dots, value + 1);
    const drawn = Array.from({ length: count }, (_, n) =>
      el("i", {
        "data-filled": n < value,
        "data-spare": n >= dots && n >= value,
        onclick: () => set(n + 1 === value ? n : n + 1),
      }),
    );
    slider.replaceChildren(...drawn);
    Object.assign(slider, { ariaValueMin: 0, ariaValueMax: count, ariaValueNow: value });
  }

  /** @param {number} next */
  function set(next) {
    value = Math.max(0, next);
    draw();
    onChange(value);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step && !/^\d$/.test(event.key)) return;
    event.preventDefault();
    set(step ? value + step : Number(event.key));
  }

  draw();
  const look = { class: "pyrules-dots", "data-field": name, "data-long": dots > 5 };
  return el("div", look, el("span", {}, words(label)), slider);
}
