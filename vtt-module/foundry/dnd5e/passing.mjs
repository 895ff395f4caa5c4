/** A won tumble or overrun lifts the system's block on that one enemy's space, once. */

import { notify } from "../notices.mjs";
import { isRunning } from "../rules.mjs";
import { report, clientFor } from "../clients.mjs";
import { onChange } from "../world/changes.mjs";
import { mapOf } from "../world/map.mjs";

/** @import { Movement, Position } from "../foundry.js" */

/**
 * The system asks about every space of every drag, so Python's answer is kept.
 * @type {Map<Scene, string[][]>}
 */
const permits = new Map();
/**
 * A move with waypoints arrives one leg at a time.
 * @type {WeakMap<TokenDocument, Position[]>}
 */
const legs = new WeakMap();

/**
 * The enemies whose space a token may cross.
 * @param {TokenDocument} mover
 */
function permitted({ id, parent: scene }) {
  if (!scene || !isRunning()) return [];
  if (!permits.has(scene)) {
    permits.set(scene, []);
    permits.set(scene, clientFor(scene).query("permits").permits ?? []);
  }
  return (permits.get(scene) ?? []).flatMap(([who, enemy]) => (who === id ? [enemy] : []));
}

/**
 * @param {object} _space
 * @param {Token} mover
 * @param {object} _options
 * @param {Set<Token> | never[]} found
 */
function lift(_space, mover, _options, found) {
  if (!(found instanceof Set) || !found.size) return;
  const enemies = permitted(mover.document);
  for (const blocker of found) if (enemies.includes(blocker.id)) found.delete(blocker);
}

/**
 * @param {TokenDocument} token
 * @param {Scene} scene
 * @param {Position[]} positions
 */
function pathOf(token, scene, positions) {
  const map = mapOf(scene);
  return positions.map((position) => map.place(token, position)).map(({ x, y }) => [x, y]);
}

/**
 * With the block lifted, the system would let the move end in the enemy's space.
 * @param {TokenDocument} token
 * @param {Movement} movement
 */
function refuseToStop(token, { destination, pending }) {
  const scene = token.parent;
  if (!scene || !permitted(token).length) return true;
  const path = pathOf(token, scene, [pending.waypoints.at(-1) ?? destination]);
  const client = clientFor(scene);
  const { refusal } = client.query("stopping", { token: token.id, path });
  if (refusal) notify(client.words(refusal), "warn");
  return !refusal || game.user.isGM;
}

/**
 * @param {TokenDocument} token
 * @param {Movement} movement
 */
function useUp(token, { origin, passed, pending }) {
  const scene = token.parent;
  const positions = [...(legs.get(token) ?? [origin]), ...passed.waypoints];
  legs.delete(token);
  if (!scene || !game.user.isActiveGM || !permitted(token).length) return undefined;
  if (pending.waypoints.length) return void legs.set(token, positions);
  const path = pathOf(token, scene, positions);
  return report({ scene, token: String(token.id) }, "core.moved", { path });
}

/** @type {import("../foundry.js").Feature} */
export const PASSING = {
  id: "passing",
  needs: ["CONFIG.Canvas.layers.tokens.layerClass.prototype.isOccupiedGridSpaceBlocking"],
  start: () => onChange((extent) => extent === "view" || permits.clear()),
  hooks: {
    "dnd5e.determineOccupiedGridSpaceBlocking": lift,
    preMoveToken: refuseToStop,
    moveToken: useUp,
  },
};
