/** One mirror for each scene, since the GM may be looking at another than the player who acts. */

import { Mirror } from "../../scripts/mirror.mjs";
import { python } from "../rules.mjs";
import { onChange } from "./changes.mjs";
import { sourceFor } from "./source.mjs";

/** @type {Map<Scene, Mirror>} */
const mirrors = new Map();

/** @param {Scene} scene */
export function mirrorOf(scene) {
  const mirror = mirrors.get(scene) ?? new Mirror(python, sourceFor(scene));
  mirrors.set(scene, mirror);
  return mirror;
}

export function keepMirrorsFresh() {
  onChange((extent) => {
    for (const mirror of mirrors.values()) {
      if (extent === "map") mirror.touchWalls();
      else if (extent === "data") mirror.touch();
    }
  });
  Hooks.on("deleteScene", (scene) => void mirrors.delete(scene));
}
