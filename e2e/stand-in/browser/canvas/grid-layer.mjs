import { svg } from "../apps/dom.mjs";
import { Container, Graphics } from "./pixi.mjs";
import { Polygon } from "./shapes.mjs";

class GridHighlight extends Graphics {
  positions = new Set();

  clear() {
    this.positions.clear();
    return super.clear();
  }
}

export function drawMap({ grid, dimensions }) {
  const { x, y, width, height, right, bottom } = dimensions.sceneRect;
  const outlines = [];
  if (!grid.isGridless) {
    const [first, last] = [grid.getOffset({ x, y }), grid.getOffset({ x: right, y: bottom })];
    for (let i = first.i - 1; i <= last.i + 1; i++) {
      for (let j = first.j - 1; j <= last.j + 1; j++)
        outlines.push(`M${new Polygon(grid.getVertices({ i, j })).points}Z`);
    }
  }
  return svg(
    "svg",
    { x, y, width, height, viewBox: [x, y, width, height] },
    svg("rect", { x, y, width, height, class: "floor" }),
    svg("path", { d: outlines.join(""), class: "grid" }),
  );
}

/** A highlight is the SVG group with its name as `data-name`, holding one polygon a space. */
export class GridLayer extends Container {
  highlightLayers = {};

  addHighlightLayer(name) {
    this.highlightLayers[name] ??= Object.assign(this.addChild(new GridHighlight()), { name });
    return this.highlightLayers[name];
  }

  getHighlightLayer(name) {
    return this.highlightLayers[name];
  }
  clearHighlightLayer(name) {
    this.highlightLayers[name]?.clear();
  }

  destroyHighlightLayer(name) {
    this.highlightLayers[name]?.destroy();
    delete this.highlightLayers[name];
  }

  /** Does nothing, silently, when the layer has not been added since the canvas was drawn. */
  highlightPosition(name, { x, y, color = 0x33bbff, border = null, alpha = 0.25, shape }) {
    const layer = this.highlightLayers[name];
    const { grid } = canvas;
    if (!layer || layer.positions.has(`${x},${y}`) || (grid.isGridless && !shape)) return;
    layer.positions.add(`${x},${y}`);
    const outline = grid
      .getShape()
      .map((corner) => ({ x: x + grid.sizeX / 2 + corner.x, y: y + grid.sizeY / 2 + corner.y }));
    layer.lineStyle(border === null ? 0 : 2, border).beginFill(color, alpha);
    layer.drawShape(grid.isGridless ? shape : new Polygon(outline)).endFill();
  }
}
