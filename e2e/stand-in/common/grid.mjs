import { Strict } from "./strict.mjs";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const MEASURES = ["distance", "cost", "spaces", "diagonals", "euclidean"];

export class BaseGrid extends Strict {
  constructor({ size, distance = 1, units = "" }) {
    super();
    Object.assign(this, { size, sizeX: size, sizeY: size, distance, units });
  }

  get isGridless() {
    return this.type === 0;
  }
  get isSquare() {
    return this.type === 1;
  }
  get isHexagonal() {
    return this.type >= 2;
  }
  get $absent() {
    return ["diagonals", "columns", "even"];
  }

  getOffset(coords) {
    const { i, j } = "i" in coords ? coords : this.$offsetAt(coords);
    const k = coords.k ?? Math.floor(coords.elevation / this.distance + 1e-8);
    return Number.isNaN(k) ? { i, j } : { i, j, k };
  }

  getCenterPoint(coords) {
    const offset = this.getOffset(coords);
    const point = this.$centreOf(offset);
    return "k" in offset ? { ...point, elevation: (offset.k + 0.5) * this.distance } : point;
  }

  getTopLeftPoint(coords) {
    const offset = this.getOffset(coords);
    const { x, y } = this.$centreOf(offset);
    const point = { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
    return "k" in offset ? { ...point, elevation: offset.k * this.distance } : point;
  }

  getVertices(coords) {
    const centre = this.getCenterPoint(coords);
    return this.getShape().map(({ x, y }) => ({ x: centre.x + x, y: centre.y + y }));
  }

  testAdjacency(a, b) {
    return !this.isGridless && this.measurePath([a, b]).spaces === 1;
  }

  getAdjacentOffsets(coords) {
    const { i, j } = this.getOffset(coords);
    const around = [-1, 0, 1].flatMap((di) => [-1, 0, 1].map((dj) => ({ i: i + di, j: j + dj })));
    return around.filter((offset) => this.testAdjacency({ i, j }, offset));
  }

  getDirectPath(waypoints) {
    const offsets = waypoints.map((waypoint) => this.getOffset(waypoint));
    const path = offsets.slice(0, 1);
    for (const to of offsets.slice(1)) {
      const from = path.at(-1);
      const { spaces } = this.$leg(from, to, 0);
      for (let step = 1; step <= spaces; step++) {
        const offset = this.$between(from, to, step / spaces);
        if ("k" in from) offset.k = Math.round(from.k + ((to.k - from.k) * step) / spaces);
        path.push(offset);
      }
    }
    return path;
  }

  measurePath(waypoints, { cost } = {}) {
    const totals = Object.fromEntries(MEASURES.map((key) => [key, 0]));
    const result = { waypoints: [], segments: [] };
    waypoints.forEach((waypoint, index) => {
      const from = result.waypoints.at(-1);
      const to = { ...totals, backward: null, forward: null };
      result.waypoints.push(to);
      if (!from) return;
      const leg = this.#measure(waypoints[index - 1], waypoint, totals.diagonals, cost);
      for (const key of MEASURES) to[key] = totals[key] += leg[key];
      from.forward = to.backward = { ...leg, from, to };
      result.segments.push(to.backward);
    });
    return { ...totals, ...result };
  }

  #measure(from, to, diagonalsSoFar, costFunction) {
    if (to.measure === false) return Object.fromEntries(MEASURES.map((key) => [key, 0]));
    const [a, b] = [from, to].map((at) => ("i" in at ? this.getCenterPoint(at) : at));
    const flat = (Math.hypot(b.x - a.x, b.y - a.y) / this.size) * this.distance;
    const euclidean = Math.hypot(flat, b.elevation - a.elevation || 0);
    const ends = [this.getOffset(from), this.getOffset(to)];
    const leg = this.isGridless
      ? { distance: euclidean, spaces: 0, diagonals: 0 }
      : this.$leg(...ends, diagonalsSoFar);
    const price = to.cost ?? costFunction;
    if (typeof price !== "function") return { ...leg, euclidean, cost: price ?? leg.distance };
    if (this.isGridless || to.teleport)
      return { ...leg, euclidean, cost: price(...ends, leg.distance, to) };
    const path = this.getDirectPath(ends);
    let diagonals = diagonalsSoFar;
    const costs = path.slice(1).map((offset, index) => {
      const step = this.$leg(path[index], offset, diagonals);
      diagonals += step.diagonals;
      return price(path[index], offset, step.distance, to);
    });
    return { ...leg, euclidean, cost: sum(costs) };
  }
}

/** What `count` diagonal steps add to their straight length, by CONST.GRID_DIAGONALS. */
export function diagonalExtra(rule, count, before) {
  const longer = (taken) => Math.floor((taken + (rule === 5 ? 1 : 0)) / 2);
  if (rule === 4 || rule === 5) return longer(before + count) - longer(before);
  return count * { 0: 0, 1: Math.SQRT2 - 1, 2: 0.5, 3: 1, 6: 1 }[rule];
}

export class SquareGrid extends BaseGrid {
  type = 1;

  constructor(config) {
    super(config);
    this.diagonals = config.diagonals ?? 0;
  }

  getShape() {
    const half = this.size / 2;
    return [
      { x: -half, y: -half },
      { x: half, y: -half },
      { x: half, y: half },
      { x: -half, y: half },
    ];
  }

  $offsetAt({ x, y }) {
    return { i: Math.floor(y / this.size), j: Math.floor(x / this.size) };
  }
  $centreOf({ i, j }) {
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }

  $between(a, b, share) {
    return { i: Math.round(a.i + (b.i - a.i) * share), j: Math.round(a.j + (b.j - a.j) * share) };
  }

  $leg(a, b, before) {
    const spans = [a.i - b.i, a.j - b.j, a.k - b.k || 0].map(Math.abs);
    const [long, middle, short] = spans.sort((p, q) => q - p);
    if (this.diagonals === 6)
      return { distance: sum(spans) * this.distance, spaces: sum(spans), diagonals: 0 };
    const third = { 1: Math.sqrt(3) - Math.SQRT2, 2: 0.25, 3: 1 }[this.diagonals] ?? 0;
    const length = long + diagonalExtra(this.diagonals, middle, before) + third * short;
    return { distance: length * this.distance, spaces: long, diagonals: middle };
  }
}

export class GridlessGrid extends BaseGrid {
  type = 0;

  getShape() {
    return [];
  }
  getCenterPoint(coords) {
    return "i" in coords ? { x: coords.j, y: coords.i } : { ...coords };
  }
  getTopLeftPoint(coords) {
    return this.getCenterPoint(coords);
  }
  getDirectPath(waypoints) {
    return waypoints.map((waypoint) => this.getOffset(waypoint));
  }
  $offsetAt({ x, y }) {
    return { i: Math.floor(y), j: Math.floor(x) };
  }
}
