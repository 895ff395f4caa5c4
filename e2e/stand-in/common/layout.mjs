import { GridlessGrid, SquareGrid } from "./grid.mjs";
import { HexagonalGrid } from "./hex-grid.mjs";

export function gridOf({ type, ...config }, diagonals) {
  if (type === 0) return new GridlessGrid(config);
  if (type === 1) return new SquareGrid({ ...config, diagonals });
  return new HexagonalGrid({ ...config, diagonals, columns: type >= 4, even: type % 2 === 1 });
}

/** The padding in whole spaces. On hexes it is even, which keeps odd rows odd. */
export function paddingOf({ width, height, padding }, grid) {
  const unit = grid.isHexagonal ? 2 : 1;
  const spaces = (pixels) => Math.ceil((pixels * padding) / grid.size / unit) * unit;
  const [i, j] = [spaces(height), spaces(width)];
  const strideX = grid.isHexagonal && grid.columns ? 0.75 * grid.sizeX : grid.size;
  const strideY = grid.isHexagonal && !grid.columns ? 0.75 * grid.sizeY : grid.size;
  return { i, j, x: j * strideX, y: i * strideY };
}

export function tokenSize(grid, { width, height }) {
  const overlapped = (spaces) => 0.75 * Math.floor(spaces) + 0.5 * (spaces % 1) + 0.25;
  if (grid.isHexagonal && grid.columns) width = overlapped(width);
  else if (grid.isHexagonal) height = overlapped(height);
  return { width: width * grid.sizeX, height: height * grid.sizeY };
}

/** The centre of each space under a token, in pixels from its top-left corner. */
export function footprint(grid, { width, height }) {
  const turned = grid.isHexagonal && grid.columns;
  const [lines, length] = (turned ? [width, height] : [height, width]).map(Math.ceil);
  const centres = [];
  for (let line = 0; line < lines; line++) {
    const inset = grid.isHexagonal ? Math.abs(line - Math.floor(lines / 2)) : 0;
    for (let place = 0; place < length - inset; place++) {
      const along = place + 0.5 + inset / 2;
      const across = 0.5 + line * (grid.isHexagonal ? 0.75 : 1);
      const [x, y] = turned ? [across, along] : [along, across];
      centres.push({
        x: x * grid.sizeX * Math.min(1, width),
        y: y * grid.sizeY * Math.min(1, height),
      });
    }
  }
  return centres;
}

/** The top-left corner of a token whose first space is `offset`. */
export function cornerAt(grid, size, offset) {
  const [first] = footprint(grid, size);
  const centre = grid.getCenterPoint(offset);
  return { x: Math.round(centre.x - first.x), y: Math.round(centre.y - first.y) };
}

export function occupiedOffsets(grid, position) {
  if (grid.isGridless) return [];
  const centres = footprint(grid, position);
  const first = grid.getOffset({ x: position.x + centres[0].x, y: position.y + centres[0].y });
  const corner = cornerAt(grid, position, first);
  return centres.map(({ x, y }) => grid.getOffset({ x: corner.x + x, y: corner.y + y }));
}
