/** One mirror for each scene, since the GM may be looking at another than the player who acts. */

import { Mirror } from "../../scripts/mirror.mjs";
import { python } from "../rules.mjs";
import { onChange } from "./changes.mjs";
import { sourceFor } from "./source.mjs";

/** @type {Map<Scene, {mirror: Mirror, updated: import("./source.mjs").Updated}>} */
const mirrors = new Map();

/** @param {Scene} scene */
export function mirrorOf(scene) {
  let known = mirrors.get(scene);
  if (!known) {
    const source = sourceFor(scene);
    mirrors.set(scene, (known = { mirror: new Mirror(python, source), updated: source.updated }));
  }
  return known.mirror;
}

export function keepMirrorsFresh() {
  onChange((extent, document) => {
    if (extent === "view") return;
    for (const [scene, { mirror, updated }] of mirrors) {
      if (document && document.parent !== scene) continue;
      if (document?.documentName === "Token") updated.tokens?.add(document);
      else if (document) updated.walls?.add(document);
      else Object.assign(updated, { tokens: null }, extent === "map" && { walls: null });
      if (extent === "data") mirror.touch();
      else if (document) mirror.touchWalls();
      else mirror.touchAll();
    }
  });
  Hooks.on("deleteScene", (scene) => void mirrors.delete(scene));
}
