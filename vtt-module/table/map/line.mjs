/** A line drawn point by point, by clicks or by a drag: the ruler, a wall. */

/** @import { Point, Spot, Tool } from "../types.js" */
/** @import { MapView } from "./view.mjs" */

/**
 * @typedef {object} Line
 * @property {(spot: Spot) => Point} snap
 * @property {(points: Point[]) => void} show  The last point is the pointer's.
 * @property {(from: Point, to: Point) => void} [onLeg]  Without it, a dragged line stays in sight.
 * @property {(spot: Spot) => boolean} [insteadOfStarting]  May take the click that would begin it.
 */

/**
 * A second click on the last point ends the line.
 * @param {MapView} view
 * @param {Line} line
 * @returns {Tool}
 */
export function lineTool(view, { snap, show, onLeg, insteadOfStarting }) {
  /** @type {Point[]} */
  let points = [];
  /** @type {Point | null} */
  let tip = null;

  function stop() {
    const wasShown = !!tip;
    [points, tip] = [[], null];
    view.sketch.clear();
    return wasShown;
  }

  /** @param {Spot} spot */
  function hover(spot) {
    const point = snap(spot);
    if (!points.length || String(point) === String(tip)) return;
    tip = point;
    show([...points, point]);
  }

  /** @param {Point | null} point */
  function extend(point) {
    const last = points.at(-1);
    if (!point || String(point) === String(last)) return false;
    if (last) onLeg?.(last, point);
    points.push(point);
    return true;
  }

  return {
    hover,
    stop,
    click(spot) {
      if (!points.length && insteadOfStarting?.(spot)) return;
      if (extend(snap(spot))) hover(spot);
      else stop();
    },
    drag(start) {
      stop();
      extend(snap(start));
      return {
        move: hover,
        waypoint: () => void extend(tip),
        cancel: stop,
        drop() {
          extend(tip);
          if (onLeg) stop();
          points = [];
        },
      };
    },
  };
}
