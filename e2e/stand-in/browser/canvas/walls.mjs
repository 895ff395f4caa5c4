import { fault, strict } from "../../common/strict.mjs";
import { svg } from "../apps/dom.mjs";
import { Container } from "./pixi.mjs";

/** Where along a→b, from 0 to 1, it meets a wall; null if it does not. */
function meeting(a, b, [x1, y1, x2, y2]) {
  const [dx, dy, wx, wy] = [b.x - a.x, b.y - a.y, x2 - x1, y2 - y1];
  const cross = dx * wy - dy * wx;
  const along = ((x1 - a.x) * wy - (y1 - a.y) * wx) / cross;
  const onWall = ((x1 - a.x) * dy - (y1 - a.y) * dx) / cross;
  return along > 0 && along <= 1 && onWall >= 0 && onWall <= 1 ? along : null;
}

export const polygonBackend = strict("ClockwiseSweepPolygon", {
  /** The default mode gives an array, which is truthy even when empty. */
  testCollision(a, b, { type, mode = "all" } = {}) {
    if (!["move", "sight", "light", "sound"].includes(type))
      fault("testCollision needs a wall restriction type");
    const hits = [];
    for (const wall of canvas.scene.walls) {
      const along = wall[type] && !wall.isOpen ? meeting(a, b, wall.c) : null;
      if (along !== null) hits.push({ along, limited: wall[type] === 10 });
    }
    hits.sort((first, second) => first.along - second.along);
    if (hits[0]?.limited) hits.shift();
    const points = hits.map(({ along }) => ({
      x: a.x + (b.x - a.x) * along,
      y: a.y + (b.y - a.y) * along,
    }));
    return { any: points.length > 0, closest: points[0] ?? null, all: points }[mode];
  },
});

export class WallsLayer extends Container {
  get placeables() {
    return canvas.scene.walls.map((wall) =>
      strict("Wall", { id: wall.id, document: wall, isDoor: wall.isDoor, isOpen: wall.isOpen }),
    );
  }

  $draw() {
    this.$node.replaceChildren();
    for (const wall of canvas.scene.walls) {
      const [x1, y1, x2, y2] = wall.c;
      const isDoor = wall.door === 1 || (wall.isDoor && game.user.isGM);
      this.$node.append(
        svg("line", {
          x1,
          y1,
          x2,
          y2,
          class: `wall${isDoor ? " door" : ""}${wall.isOpen ? " open" : ""}`,
        }),
      );
      if (!isDoor) continue;
      const handle = svg("circle", {
        cx: (x1 + x2) / 2,
        cy: (y1 + y2) / 2,
        r: 16,
        class: "door-control",
        "data-wall-id": wall.id,
      });
      handle.onclick = () => wall.ds !== 2 && wall.update({ ds: 1 - wall.ds });
      this.$node.append(handle);
    }
  }
}

export class Edge {
  constructor(a, b) {
    Object.assign(this, { a, b });
  }

  /** Which side counts as left is the stand-in's own choice: nothing may rely on it. */
  orientPoint({ x, y }) {
    const { a, b } = this;
    const turn = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    const { BOTH, LEFT, RIGHT } = CONST.WALL_DIRECTIONS;
    if (!turn) return BOTH;
    return turn > 0 ? LEFT : RIGHT;
  }
}
