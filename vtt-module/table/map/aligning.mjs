/** The tool that lines a picture up with the grid, by dragging it or by numbers. */

import { explain, t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { drawField } from "../../scripts/ui/fields.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { choiceOf } from "../panels/dialog.mjs";
import { CELL, distance, geometryOf } from "./geometry.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Backdrop, Data, Encounter, Point, Spot, Tool } from "../types.js" */
/** @import { MapView } from "./view.mjs" */

const FRAME = /** @type {const} */ (["width", "height", "x", "y"]);
const DRAGGING = {
  ...choiceOf("dragging", ["slides", "stretches"], (value) => `table.tool.align.${value}`),
  label: { key: "table.tool.align.dragging" },
};
/** A strip of picture narrower than this, in cells, is not worth a row of the map. */
const SLIVER = 0.1;

/** @param {number} cells */
const rounded = (cells) => Math.round(cells * 1000) / 1000;

/**
 * @param {Backdrop} backdrop
 * @param {Point} from  In the map's pixels, as is `to`.
 * @param {Point} to
 * @returns {Backdrop}
 */
function slid(backdrop, from, to) {
  const [x, y] = [backdrop.x + (to[0] - from[0]) / CELL, backdrop.y + (to[1] - from[1]) / CELL];
  return { ...backdrop, x: rounded(x), y: rounded(y) };
}

/**
 * @param {Backdrop} backdrop
 * @param {Point} pin  The point that stays still, in the map's pixels.
 * @param {number} by
 * @returns {Backdrop}
 */
function stretched(backdrop, [pinX, pinY], by) {
  const [x, y] = [pinX / CELL, pinY / CELL];
  return {
    ...backdrop,
    x: rounded(x + (backdrop.x - x) * by),
    y: rounded(y + (backdrop.y - y) * by),
    width: rounded(backdrop.width * by),
    height: rounded(backdrop.height * by),
  };
}

/**
 * The map's size, grown to take in the whole picture.
 * @param {Encounter} encounter
 * @param {Backdrop} backdrop
 * @returns {Point}
 */
function sizeToHold(encounter, { x, y, width, height }) {
  const [columns, rows] = encounter.size;
  const rowsInCell = CELL / geometryOf(encounter).rowHeight;
  const spare = encounter.grid.type === "hex" ? 0.5 + SLIVER : SLIVER;
  return [
    Math.max(columns, Math.ceil(x + width - spare)),
    Math.max(rows, Math.ceil((y + height) * rowsInCell - spare)),
  ];
}

/**
 * The picture follows the pointer and the panel's numbers at once, and is kept on Save.
 * @param {Table} table
 * @param {MapView} view
 * @returns {Tool}
 */
export function alignTool(table, view) {
  const list = el("div", { class: "pyrules-fields" });
  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });
  /** @type {{close(): void} | null} */
  let panel = null;
  /** @type {Backdrop | null} */
  let draft = null;
  /** @type {Data} */
  let typed = {};
  /** @type {Point | null} Where the picture was last put down. */
  let pin = null;
  let dragging = "slides";
  let proportions = 1;

  const fields = FRAME.map((name) => ({
    name,
    kind: "number",
    label: { key: `table.field.picture_${name}` },
  }));

  /** @param {Backdrop | null | undefined} backdrop */
  function show(backdrop) {
    const image = view.element.querySelector('[data-layer="backdrop"] image');
    if (backdrop) for (const key of FRAME) image?.setAttribute(key, String(backdrop[key] * CELL));
  }

  /** @param {Backdrop} backdrop */
  function propose(backdrop) {
    [draft, typed, proportions] = [backdrop, {}, backdrop.height / backdrop.width];
    show(draft);
    problem.replaceChildren();
    const draw = (/** @type {(typeof fields)[number]} */ field) =>
      drawField(field, backdrop[field.name], (value) => retype(field.name, value));
    list.replaceChildren(...fields.map(draw));
  }

  /** @type {(name: string, value: unknown) => void} */
  function retype(name, value) {
    typed[name] = value;
    const { id, name: title, game, size } = table.encounter;
    const encounter = { id, name: title, game, size, backdrop: { ...draft, ...typed } };
    try {
      draft = table.python.call("campaign.encounter", encounter).backdrop;
      if (name === "width" && !("height" in typed)) keepProportions();
      show(draft);
      problem.replaceChildren();
    } catch (/** @type {any} */ error) {
      const named = { ...error, field: error.field?.replace("backdrop.", "") };
      problem.replaceChildren(el("li", {}, explain(named, fields)));
    }
  }

  function keepProportions() {
    const input = list.querySelector('[data-field="height"] input');
    if (!draft || !(input instanceof HTMLInputElement)) return;
    draft = { ...draft, height: rounded(draft.width * proportions) };
    input.value = String(draft.height);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (problem.hasChildNodes() || !draft) return;
    const { id, name, game } = table.encounter;
    const changes = { backdrop: draft, size: sizeToHold(table.encounter, draft) };
    try {
      table.python.call("campaign.encounter", { id, name, game, ...changes });
    } catch {
      return problem.replaceChildren(el("li", {}, t("table.tool.align.too_big")));
    }
    table.edit(changes);
    panel?.close();
  }

  function onClose() {
    [panel, draft, pin] = [null, null, null];
    show(table.encounter.backdrop);
    if (table.tool === "align") table.take("move");
  }

  table.on(["tool", "campaign"], () => {
    const { backdrop } = table.encounter;
    if (table.tool !== "align" || (draft && draft.picture !== backdrop?.picture)) panel?.close();
    if (table.tool !== "align" || panel || !backdrop) return;
    propose(backdrop);
    dragging = "slides";
    const mode = drawField(DRAGGING, dragging, (value) => (dragging = value));
    const tip = el("p", { class: "pyrules-hint" }, t("table.tool.align.tip"));
    const save = el("button", { type: "submit", class: "pyrules-primary" }, t("ui.save"));
    const body = el("div", { class: "pyrules-body" }, tip, mode, list);
    const form = el("form", { onsubmit }, body, el("footer", {}, problem, save));
    panel = openPanel({ title: t("table.tool.align.title"), kind: "dialog", onClose }, form);
  });

  return {
    click() {},
    drag(start) {
      const before = draft;
      if (!before) return null;
      const stretches = start.shift || dragging === "stretches";
      const still = pin ?? [before.x * CELL, before.y * CELL];
      const move = (/** @type {Spot} */ { point }) => {
        const by = Math.max(0.1, distance(still, point) / (distance(still, start.point) || 1));
        propose(stretches ? stretched(before, still, by) : slid(before, start.point, point));
      };
      const drop = (/** @type {Spot} */ { point }) => stretches || (pin = point);
      return { move, drop, cancel: () => propose(before) };
    },
  };
}
