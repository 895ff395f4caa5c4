/** Draws Python's marks over the map, as SVG in the host's own pixels. */

import { words } from "../text.mjs";
import { svg } from "./dom.mjs";

/** @import { Box, Mark } from "../types.js" */

/**
 * @typedef {object} Layout
 * @property {number} size  Of a cell, in pixels.
 * @property {(token: string) => Box | null | undefined} token  Nothing for one that is not shown.
 * @property {(x: number, y: number) => Box | null | undefined} cell
 */

/** @typedef {{x: number, y: number, half: number}} Line  A caption's middle, and half its width. */

const HALF_LETTER = 5.5;
const MOST_ROWS = 4;

/**
 * @param {Mark[]} marks
 * @param {Layout} layout
 * @param {string[]} [lit]  Tokens that a form has picked, or that a card's offers point at.
 */
export function drawMarks(marks, layout, lit = []) {
  const unit = layout.size / 100;
  const rings = lit.flatMap((token) => {
    const box = layout.token(token);
    return box
      ? svg("rect", { class: "pyrules-lit", "data-lit": token, ...box, rx: 16 * unit })
      : [];
  });
  /** @type {Map<string, number>} */
  const taken = new Map();
  /** @type {Line[]} */
  const captions = [];
  const order = ["pin", "link", "track", "caption", "badge"];
  const sorted = marks.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  const drawn = sorted.flatMap((mark) => {
    const box = mark.kind === "pin" ? layout.cell(mark.x, mark.y) : layout.token(mark.token);
    const shapes =
      box &&
      DRAW[mark.kind]({ mark, box, unit, layout, captions, place: (row) => next(taken, row, box) });
    if (!shapes) return [];
    const label = words(mark.label);
    const look = {
      class: `pyrules-${mark.kind}`,
      role: "img",
      "aria-label": label,
      "data-of": mark.token,
    };
    return svg("g", look, svg("title", {}, label), shapes);
  });
  return svg("g", { class: "pyrules-marks", style: `--unit: ${unit}px` }, rings, drawn);
}

/**
 * How many marks this row of this box already has.
 * @param {Map<string, number>} taken
 * @param {string} row
 * @param {Box} box
 */
function next(taken, row, { x, y }) {
  const key = `${row} ${x} ${y}`;
  const count = taken.get(key) ?? 0;
  taken.set(key, count + 1);
  return count;
}

/** @param {Box} box */
function centre({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {string} glyph
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function sign(glyph, x, y, r) {
  return [svg("circle", { cx: x, cy: y, r }), svg("text", { x, y }, glyph)];
}

/**
 * Lengths are in hundredths of a cell.
 * @type {Record<Mark["kind"], (at: {mark: Mark, box: Box, unit: number, layout: Layout, captions: Line[], place: (row: string) => number}) => SVGElement[] | null>}
 */
const DRAW = {
  badge: ({ mark, box, unit, place }) =>
    sign(
      mark.glyph,
      box.x + box.width - 12 * unit,
      box.y + (28 + 32 * place("side")) * unit,
      17 * unit,
    ),

  pin({ mark, box, unit, place }) {
    if (!mark.block) {
      return sign(
        mark.glyph,
        box.x + (16 + 18 * place("floor")) * unit,
        box.y + 16 * unit,
        14 * unit,
      );
    }
    const inset = 8 * unit;
    const crate = {
      x: box.x + inset,
      y: box.y + inset,
      width: box.width - 2 * inset,
      height: box.height - 2 * inset,
    };
    return [
      svg("rect", { ...crate, rx: inset }),
      svg("text", { class: "pyrules-big", ...centre(box) }, mark.glyph),
    ];
  },

  link({ mark, box, unit, layout }) {
    const other = layout.token(mark.to);
    if (!other) return null;
    const [a, b] = [centre(box), centre(other)];
    const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const trim = Math.min(26 * unit, length / 3) / length;
    const [dx, dy] = [(b.x - a.x) * trim, (b.y - a.y) * trim];
    const ends = { x1: a.x + dx, y1: a.y + dy, x2: b.x - dx, y2: b.y - dy };
    return [svg("line", { ...ends, "data-style": mark.style })];
  },

  track({ mark, box, unit }) {
    const side = Math.min(14 * unit, (box.width - 14 * unit) / mark.boxes.length);
    const left = centre(box).x - (side * mark.boxes.length) / 2;
    const y = box.y - side / 3;
    return mark.boxes.flatMap((glyph, n) => [
      svg("rect", { x: left + n * side, y, width: side, height: side, "data-marked": !!glyph }),
      svg("text", { x: left + (n + 0.5) * side, y: y + side / 2, "font-size": side * 1.1 }, glyph),
    ]);
  },

  caption({ mark, box, unit, captions }) {
    const label = words(mark.label);
    const height = 20 * unit;
    const line = {
      x: centre(box).x,
      y: box.y + box.height + 16 * unit,
      half: label.length * HALF_LETTER * unit,
    };
    const overlaps = (/** @type {Line} */ { x, y, half }) =>
      Math.abs(y - line.y) < height - unit && Math.abs(x - line.x) < half + line.half;
    for (let row = 0; row < MOST_ROWS && captions.some(overlaps); row++) line.y += height;
    captions.push(line);
    return [svg("text", { x: line.x, y: line.y }, label)];
  },
};
