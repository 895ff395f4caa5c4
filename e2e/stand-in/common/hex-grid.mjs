import { BaseGrid, diagonalExtra } from "./grid.mjs";

const LONG = 2 / Math.sqrt(3);

export class HexagonalGrid extends BaseGrid {
  constructor(config) {
    super(config);
    const { columns = false, even = false, diagonals = 0 } = config;
    Object.assign(this, { columns, even, diagonals, type: 2 + 2 * columns + even });
    this[columns ? "sizeX" : "sizeY"] *= LONG;
  }

  static cubeDistance(a, b) {
    return (Math.abs(a.q - b.q) + Math.abs(a.r - b.r) + Math.abs(a.q + a.r - b.q - b.r)) / 2;
  }

  static cubeRound(cube) {
    const exact = [cube.q, cube.r, -cube.q - cube.r];
    const rounded = exact.map(Math.round);
    const errors = exact.map((value, axis) => Math.abs(value - rounded[axis]));
    rounded[errors.indexOf(Math.max(...errors))] -= rounded[0] + rounded[1] + rounded[2];
    const [q, r, s] = rounded.map((value) => value + 0);
    return { q, r, s };
  }

  #shift(line) {
    return (line + (this.even ? 1 : -1) * (line & 1)) / 2;
  }

  offsetToCube({ i, j }) {
    const [q, r] = this.columns ? [j, i - this.#shift(j)] : [j - this.#shift(i), i];
    return { q, r, s: 0 - q - r };
  }

  cubeToOffset({ q, r }) {
    return this.columns ? { i: r + this.#shift(q), j: q } : { i: r, j: q + this.#shift(r) };
  }

  pointToCube({ x, y }) {
    const [along, across] = this.columns ? [y, x] : [x, y];
    const line = (across / (this.size * LONG) - 0.5) / 0.75;
    const place = along / this.size - line / 2 - (this.even ? 0.5 : 0);
    const [q, r] = this.columns ? [line, place] : [place, line];
    return { q, r, s: 0 - q - r };
  }

  cubeToPoint({ q, r }) {
    const [line, place] = this.columns ? [q, r] : [r, q];
    const along = (place + line / 2 + (this.even ? 0.5 : 0)) * this.size;
    const across = (0.75 * line + 0.5) * this.size * LONG;
    return this.columns ? { x: across, y: along } : { x: along, y: across };
  }

  getCube(coords) {
    return this.offsetToCube(this.getOffset(coords));
  }

  getOffset(coords) {
    return super.getOffset("q" in coords ? this.cubeToOffset(coords) : coords);
  }

  getShape() {
    const radius = (this.size * LONG) / 2;
    return Array.from({ length: 6 }, (_, corner) => {
      const angle = ((corner + (this.columns ? 0 : 0.5)) * Math.PI) / 3;
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });
  }

  $offsetAt(point) {
    return this.cubeToOffset(HexagonalGrid.cubeRound(this.pointToCube(point)));
  }
  $centreOf(offset) {
    return this.cubeToPoint(this.offsetToCube(offset));
  }

  $between(from, to, share) {
    const [a, b] = [this.$centreOf(from), this.$centreOf(to)];
    // The nudge settles a line that runs exactly along an edge.
    return this.$offsetAt({
      x: a.x + (b.x - a.x) * share + 1e-3,
      y: a.y + (b.y - a.y) * share + 2e-3,
    });
  }

  $leg(a, b, before) {
    const flat = HexagonalGrid.cubeDistance(this.offsetToCube(a), this.offsetToCube(b));
    const climb = Math.abs(a.k - b.k || 0);
    const [spaces, diagonals] = [Math.max(flat, climb), Math.min(flat, climb)];
    const distance = (spaces + diagonalExtra(this.diagonals, diagonals, before)) * this.distance;
    return { distance, spaces, diagonals };
  }
}
