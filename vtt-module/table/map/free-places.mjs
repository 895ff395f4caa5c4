/** Finds room on the map for new tokens. */

import { CELL, distance, geometryOf } from "./geometry.mjs";

/** @import { Encounter, TokenData, Point } from "../types.js" */

const FURTHEST_CELLS = 12;

/**
 * The tokens, each moved to the free place nearest to where it stands. Places on its own side of
 * the walls come first. On a full map it stays where it is.
 * @param {Encounter} encounter
 * @param {TokenData[]} newcomers
 * @returns {TokenData[]}
 */
export function inFreePlaces(encounter, newcomers) {
  const geometry = geometryOf(encounter);
  const present = encounter.tokens.filter(({ away }) => !away);
  const walls = encounter.walls.map(({ from, to }) =>
    [from, to].map((at) => geometry.toPixels(at)),
  );

  /** @type {(a: TokenData, b: TokenData) => boolean} */
  function overlap(a, b) {
    const [[ax, ay], [bx, by]] = [geometry.centre(a), geometry.centre(b)];
    const across = (((a.width ?? 1) + (b.width ?? 1)) / 2) * CELL;
    const down = (((a.height ?? 1) + (b.height ?? 1)) / 2) * geometry.rowHeight;
    return Math.abs(ax - bx) < across - 1 && Math.abs(ay - by) < down - 1;
  }

  /** @type {(from: Point, token: TokenData) => boolean} */
  function isWalledOff(from, token) {
    const { x, y, width, height } = geometry.box(token);
    const corners = [0.2, 0.8].flatMap((a) =>
      [0.2, 0.8].map((b) => [x + a * width, y + b * height]),
    );
    return walls.some((wall) => corners.some((corner) => cross([from, corner], wall)));
  }

  return newcomers.map((token) => {
    const wanted = geometry.centre(token);
    const spot = geometry.centre({ x: token.x, y: token.y });
    const candidates = pointsAround(wanted, geometry.rowHeight).map((point) => {
      const [x, y] = geometry.place(point, token);
      return { ...token, x, y };
    });
    const isFree = (/** @type {TokenData} */ each) =>
      !present.some((other) => overlap(each, other));
    const placed =
      candidates.find((each) => isFree(each) && !isWalledOff(spot, each)) ??
      candidates.find(isFree) ??
      candidates[0];
    present.push(placed);
    return placed;
  });
}

/**
 * Points a cell apart, the nearest first.
 * @type {(middle: Point, rowHeight: number) => Point[]}
 */
function pointsAround([x, y], rowHeight) {
  const steps = Array.from({ length: 2 * FURTHEST_CELLS + 1 }, (_, n) => FURTHEST_CELLS - n);
  /** @type {Point[]} */
  const points = steps.flatMap((across) =>
    steps.map((down) => /** @type {Point} */ ([x + across * CELL, y + down * rowHeight])),
  );
  return points.sort((a, b) => distance(a, [x, y]) - distance(b, [x, y]));
}

/**
 * Whether two segments meet.
 * @type {(one: number[][], other: number[][]) => boolean}
 */
function cross([a, b], [c, d]) {
  /** @type {(p: number[], q: number[], r: number[]) => number} */
  const turn = (p, q, r) =>
    Math.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
  return turn(a, b, c) !== turn(a, b, d) && turn(c, d, a) !== turn(c, d, b);
}
