import { Graphics, Text } from "./pixi.mjs";

/** The selected tokens on their way: a preview clone of each, and the ruler of the one in hand. */
export class Drag {
  #start;
  #clones;
  #shifts = [];
  #ruler = canvas.controls.addChild(Object.assign(new Graphics(), { name: "ruler" }));
  #label = this.#ruler.addChild(new Text("", { fill: "#fff", fontSize: 30, strokeThickness: 6 }));

  constructor(held, start) {
    this.#start = start;
    this.#label.anchor.set(0.5, 1);
    this.#clones = [...new Set([held, ...canvas.tokens.controlled])].map((original) => {
      const clone = new CONFIG.Token.objectClass(original.document.clone({}, { keepId: true }));
      clone._original = original;
      original.renderFlags.set({ refreshState: true });
      return canvas.tokens.preview.addChild(clone).$draw();
    });
  }

  #waypoints({ _original: { document } }) {
    return this.#shifts.map(({ x, y, snapped }) => {
      const free = { x: document._source.x + x, y: document._source.y + y };
      return {
        ...(snapped ? document.getSnappedPosition(free) : free),
        snapped,
        explicit: true,
        checkpoint: true,
      };
    });
  }

  addWaypoint() {
    this.#shifts.push(this.#shifts.at(-1));
  }

  /** A clone's `document.x` follows the pointer; its `_source` stays where the drag began. */
  moveTo({ x, y }, snapped) {
    this.#shifts.splice(-1, 1, { x: x - this.#start.x, y: y - this.#start.y, snapped });
    for (const clone of this.#clones) {
      const end = this.#waypoints(clone).at(-1);
      Object.assign(clone.document, { x: end.x, y: end.y });
      clone.renderFlags.set({ refreshPosition: true });
    }
    this.#measure(this.#clones[0]);
  }

  #measure(clone) {
    const token = clone._original;
    const [path] = token.constrainMovementPath([{}, ...this.#waypoints(clone)], { preview: true });
    const { distance } = token.measureMovementPath([...token.document.movementHistory, ...path], {
      preview: true,
    });
    const [first, ...rest] = path.map((waypoint) => token.getCenterPoint(waypoint));
    this.#ruler.clear().lineStyle(5, 0xffa03c, 0.9).moveTo(first.x, first.y);
    for (const { x, y } of rest) this.#ruler.lineTo(x, y);
    this.#label.text = `${Math.round(distance * 100) / 100} ${canvas.grid.units}`;
    this.#label.position.set(clone.center.x, clone.document.y);
  }

  cancel() {
    this.#ruler.destroy({ children: true });
    for (const clone of this.#clones) {
      clone.destroy();
      clone._original.renderFlags.set({ refreshState: true });
    }
  }

  drop() {
    const moves = this.#clones.map((clone) =>
      clone._original.document.move(this.#waypoints(clone), {
        method: "dragging",
        showRuler: true,
      }),
    );
    this.cancel();
    return Promise.all(moves);
  }
}
