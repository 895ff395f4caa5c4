import { Strict, strict } from "../../common/strict.mjs";
import { svg } from "../apps/dom.mjs";
import { Point, Polygon, Rectangle } from "./shapes.mjs";

export const cssColor = (color) =>
  typeof color === "number" ? `#${color.toString(16).padStart(6, "0")}` : String(color);

/** Calls back after any write. The SVG is kept up to date this way, with no render loop. */
const watched = (object, changed) =>
  new Proxy(object, {
    set(target, key, value) {
      target[key] = value;
      changed();
      return true;
    },
  });

/** Each display object is an SVG group, which carries its `name` as `data-name`. */
export class Container extends Strict {
  $node = svg("g");
  children = [];
  parent = null;
  destroyed = false;
  eventMode = "auto";
  interactiveChildren = true;
  sortableChildren = false;
  zIndex = 0;
  position = watched(new Point(), () => this.#place());
  pivot = watched(new Point(), () => this.#place());
  scale = watched(new Point(1, 1), () => this.#place());

  get x() {
    return this.position.x;
  }
  set x(x) {
    this.position.x = x;
  }
  get y() {
    return this.position.y;
  }
  set y(y) {
    this.position.y = y;
  }
  get name() {
    return this.$node.dataset.name ?? null;
  }
  set name(name) {
    this.$node.dataset.name = name;
  }
  get visible() {
    return this.$node.style.display !== "none";
  }
  set visible(visible) {
    this.$node.style.display = visible ? "" : "none";
  }
  get alpha() {
    return Number(this.$node.style.opacity || 1);
  }
  set alpha(alpha) {
    this.$node.style.opacity = alpha;
  }
  get width() {
    return this.$node.getBBox().width * this.scale.x;
  }
  get height() {
    return this.$node.getBBox().height * this.scale.y;
  }

  get $local() {
    const { position, pivot, scale } = this;
    return new DOMMatrix([
      scale.x,
      0,
      0,
      scale.y,
      position.x - pivot.x * scale.x,
      position.y - pivot.y * scale.y,
    ]);
  }

  get worldTransform() {
    const { a, b, c, d, e, f } = (this.parent?.worldTransform.$matrix ?? new DOMMatrix()).multiply(
      this.$local,
    );
    const $matrix = new DOMMatrix([a, b, c, d, e, f]);
    const through = (matrix) => (point) =>
      new Point().copyFrom(matrix.transformPoint({ x: point.x, y: point.y }));
    return strict("Matrix", {
      a,
      b,
      c,
      d,
      tx: e,
      ty: f,
      $matrix,
      apply: through($matrix),
      applyInverse: through($matrix.inverse()),
    });
  }

  #place() {
    this.$node.setAttribute("transform", this.$local);
  }

  toGlobal(point) {
    return this.worldTransform.apply(point);
  }
  toLocal(point) {
    return this.worldTransform.applyInverse(point);
  }
  getChildByName(name) {
    return this.children.find((child) => child.name === name) ?? null;
  }

  addChild(...children) {
    for (const child of children) {
      if (this.destroyed || child.destroyed) throw new Error("A destroyed display object was used");
      child.parent?.removeChild(child);
      child.parent = this;
      this.children.push(child);
      this.$node.append(child.$node);
    }
    return children[0];
  }

  removeChild(child) {
    if (child.parent !== this) return null;
    this.children.splice(this.children.indexOf(child), 1);
    child.parent = null;
    child.$node.remove();
    return child;
  }

  removeChildren() {
    return [...this.children].map((child) => this.removeChild(child));
  }

  destroy(options) {
    this.parent?.removeChild(this);
    for (const child of this.removeChildren())
      if (options === true || options?.children) child.destroy(options);
    this.destroyed = true;
  }
}

export class Graphics extends Container {
  #drawing = this.$node.appendChild(svg("g"));
  #fill = { fill: "none" };
  #line = {};
  #pen = { x: 0, y: 0 };

  #draw(tag, attributes) {
    if (this.destroyed) throw new Error("A destroyed Graphics was drawn on");
    this.#drawing.append(svg(tag, { ...this.#fill, ...this.#line, ...attributes }));
    return this;
  }

  clear() {
    this.#drawing.replaceChildren();
    return this.endFill().lineStyle(0);
  }

  lineStyle(style = 0, ...rest) {
    const {
      width,
      color = 0,
      alpha = 1,
    } = typeof style === "number" ? { width: style, color: rest[0], alpha: rest[1] } : style;
    this.#line = width
      ? { stroke: cssColor(color), "stroke-width": width, "stroke-opacity": alpha }
      : {};
    return this;
  }

  beginFill(color = 0, alpha = 1) {
    this.#fill = { fill: cssColor(color), "fill-opacity": alpha };
    return this;
  }

  endFill() {
    this.#fill = { fill: "none" };
    return this;
  }

  moveTo(x, y) {
    this.#pen = { x, y };
    return this;
  }

  lineTo(x, y) {
    return this.#draw("line", { x1: this.#pen.x, y1: this.#pen.y, x2: x, y2: y }).moveTo(x, y);
  }
  drawCircle(cx, cy, r) {
    return this.#draw("circle", { cx, cy, r });
  }
  drawEllipse(cx, cy, rx, ry) {
    return this.#draw("ellipse", { cx, cy, rx, ry });
  }
  drawRect(x, y, width, height) {
    return this.#draw("rect", { x, y, width, height });
  }
  drawRoundedRect(x, y, width, height, rx) {
    return this.#draw("rect", { x, y, width, height, rx });
  }
  drawPolygon(...points) {
    return this.drawShape(points[0] instanceof Polygon ? points[0] : new Polygon(...points));
  }
  drawShape({ points }) {
    return this.#draw("polygon", { points: points.join(" ") });
  }
}

export class TextStyle {
  constructor(style) {
    Object.assign(
      this,
      { fontSize: 26, fill: "black", fontWeight: "normal", stroke: "black", strokeThickness: 0 },
      style,
    );
  }

  clone() {
    return new TextStyle(this);
  }
}

export class Text extends Container {
  #label = this.$node.appendChild(
    svg("text", { "paint-order": "stroke", "dominant-baseline": "central" }),
  );
  anchor = watched(new Point(), () => this.#restyle());

  constructor(text = "", style = {}) {
    super();
    this.style = watched(new TextStyle(style), () => this.#restyle());
    this.text = text;
    this.#restyle();
  }

  get text() {
    return this.#label.textContent;
  }
  set text(text) {
    this.#label.textContent = text;
  }

  #restyle() {
    const { fontSize, fontWeight, fill, stroke, strokeThickness } = this.style;
    const size = parseFloat(fontSize);
    this.#label.setAttribute("y", (0.5 - this.anchor.y) * size * 1.2);
    Object.assign(this.#label.style, {
      fontSize: `${size}px`,
      fontWeight,
      fill: cssColor(fill),
      stroke: cssColor(stroke),
      strokeWidth: strokeThickness,
      textAnchor: ["start", "middle", "end"][Math.round(this.anchor.x * 2)],
    });
  }
}

export const PIXI = strict("PIXI", {
  VERSION: "7.4.3",
  Container,
  Graphics,
  Point,
  Polygon,
  Rectangle,
  Text,
  TextStyle,
});
