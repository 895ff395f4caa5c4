import { Strict } from "../../common/strict.mjs";

export class Point extends Strict {
  constructor(x = 0, y = 0) {
    super();
    Object.assign(this, { x, y });
  }

  set(x = 0, y = x) {
    return Object.assign(this, { x, y });
  }
  copyFrom({ x, y }) {
    return this.set(x, y);
  }
  get $absent() {
    return ["elevation", "k"];
  }
}

export class Rectangle extends Strict {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    super();
    Object.assign(this, { x, y, width, height });
  }

  get left() {
    return this.x;
  }
  get top() {
    return this.y;
  }
  get right() {
    return this.x + this.width;
  }
  get bottom() {
    return this.y + this.height;
  }
  get points() {
    return [
      this.left,
      this.top,
      this.right,
      this.top,
      this.right,
      this.bottom,
      this.left,
      this.bottom,
    ];
  }

  contains(x, y) {
    return x >= this.left && x < this.right && y >= this.top && y < this.bottom;
  }
}

export class Polygon extends Strict {
  constructor(...points) {
    super();
    this.points = points
      .flat()
      .flatMap((point) => (typeof point === "number" ? point : [point.x, point.y]));
  }
}
