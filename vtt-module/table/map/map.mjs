/** Puts the map together: the view, its tools, and the ways of using them. */

import { el } from "../../scripts/ui/dom.mjs";
import { guarded } from "../panels/notices.mjs";
import { drawSelection } from "../panels/selection.mjs";
import { deleteTokens } from "../panels/token-tools.mjs";
import { drawToolbox, toolsOffered, ZOOM } from "../panels/toolbox.mjs";
import { Keyboard } from "./keyboard.mjs";
import { Pointer } from "./pointer.mjs";
import { toolsFor } from "./tools.mjs";
import { MapView } from "./view.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Spot } from "../types.js" */

/** @param {Table} table */
export function drawMap(table) {
  const view = new MapView(table);
  const tools = toolsFor(table, view);
  const hands = {
    tool: () => (table.isReady ? tools[table.toolInUse] : null),
    menu(/** @type {Spot} */ { token, point, at }) {
      table.pointed = { cell: view.geometry.cellAt(point), menuAt: at };
      table.seat.openMenu(token, { x: at.x + 2, y: at.y + 2 });
    },
  };
  const pointer = new Pointer(view, hands);
  const keyboard = new Keyboard(table, view, hands);
  const stop = () =>
    pointer.cancel() || keyboard.cancel() || Object.values(tools).some((tool) => tool.stop?.());
  table.on(["tool"], stop);

  function escape() {
    if (stop()) return;
    if (table.seat.form) table.seat.form.close();
    else if (table.tool === "move") table.select([]);
    else table.take("move");
  }

  /** By the key's place, so that they work in a Russian layout too. */
  const withControl = {
    KeyZ: (/** @type {KeyboardEvent} */ { shiftKey }) =>
      table.history[shiftKey ? "redo" : "undo"](),
    KeyY: () => table.history.redo(),
    KeyA: () => table.selectAll(),
  };
  const alone = {
    Escape: escape,
    Delete: () => deleteTokens(table, table.selected),
    Backspace: () => deleteTokens(table, table.selected),
    "+": () => view.camera.zoom(ZOOM),
    "=": () => view.camera.zoom(ZOOM),
    "-": () => view.camera.zoom(1 / ZOOM),
    0: () => view.fit(),
  };

  /** @param {KeyboardEvent} event */
  function onShortcut(event) {
    if (!table.isReady || event.altKey || event.target instanceof HTMLSelectElement) return;
    const control = event.ctrlKey || event.metaKey;
    const tool = !control && toolsOffered(table)[Number(event.key) - 1];
    const bound = control ? Reflect.get(withControl, event.code) : Reflect.get(alone, event.key);
    const run = tool ? () => table.take(tool) : bound;
    if (!run) return;
    event.preventDefault();
    run(event);
  }
  addEventListener("keydown", guarded(onShortcut));
  // Ahead of whatever has the focus, since the hand that drags is not on it.
  addEventListener(
    "keydown",
    (e) => e.key === " " && pointer.waypoint() && e.preventDefault(),
    true,
  );

  const parts = [drawToolbox(table, view), view.element, drawSelection(table)];
  return {
    element: el("section", { class: "stage" }, parts),
    reveal: (/** @type {string} */ token) => view.reveal(token),
  };
}
