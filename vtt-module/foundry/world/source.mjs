/** A scene as plain data for Python. Positions come from `_source`, which no animation touches. */

import { complain } from "../notices.mjs";
import { optionsInPlay } from "../options.mjs";
import { python } from "../rules.mjs";
import { chosenGame } from "../settings.mjs";
import { system } from "../systems/index.mjs";
import { figuresOf } from "./figures.mjs";
import { stored } from "./flags.mjs";
import { mapOf } from "./map.mjs";
import { within } from "./numbers.mjs";
import { orderOf } from "./order.mjs";
import { groupOf, sheetOf } from "./sheets.mjs";
import { inPython } from "./statuses.mjs";

/** @import * as T from "../../scripts/types.js" */
/** @import { Figure } from "./figures.mjs" */
/** @typedef {ReturnType<typeof mapOf>} SceneMap */

const WIDEST = 50;
const FURTHEST = 1_000_000;
const LONGEST_TRAIL = 1000;

/**
 * One token's move should not have a whole scene written out again.
 * @type {WeakMap<TokenDocument, {piece: T.Piece, steps?: number}>}
 */
let pieces = new WeakMap();

/** @param {TokenDocument} [token]  Left out, every piece is read again. */
export function forgetPieces(token) {
  if (token) pieces.delete(token);
  else pieces = new WeakMap();
}

/**
 * @param {Scene} scene
 * @returns {T.Source}
 */
export function sourceFor(scene) {
  return {
    immutable: true,
    setting() {
      const [map, combat] = [mapOf(scene), orderOf(scene)];
      const mover = scene.tokens.get(combat?.current ?? "");
      return {
        game: chosenGame(),
        grid: { type: map.type, distance: scene.grid.distance, units: scene.grid.units },
        size: map.size,
        difficult: mover ? roughGround(mover, map) : [],
        memory: stored(scene, groupOf("memory")),
        combat,
        options: optionsInPlay(),
        system: system().settles(),
      };
    },
    tokens() {
      const map = mapOf(scene);
      return figuresOf(scene).map((figure) => pieceOf(figure, scene, map));
    },
    walls() {
      const map = mapOf(scene);
      return scene.walls.contents.flatMap((wall) => wallsOf(wall, map));
    },
  };
}

/**
 * Whatever cannot be read is told once, and leaves a bare marker on the map.
 * @param {Figure} figure
 * @param {Scene} scene
 * @param {SceneMap} map
 * @returns {T.Piece}
 */
function pieceOf(figure, scene, map) {
  const { id, name, token, actor, away } = figure;
  const body = () => ({
    id,
    name: name.slice(0, 500),
    away,
    x: 0,
    y: 0,
    ...(token && bodyOf(token, map)),
  });
  try {
    const [sheet, steps] = [sheetOf(actor), token?.movementHistory.length];
    const known = token && pieces.get(token);
    if (known && known.piece.sheet === sheet && known.steps === steps) return known.piece;
    const piece = { ...body(), sheet, ...mindOf(figure, sheet, scene) };
    if (token) pieces.set(token, { piece, steps });
    return piece;
  } catch (error) {
    complain(error);
    return body();
  }
}

/**
 * @param {TokenDocument} token
 * @param {SceneMap} map
 */
function bodyOf(token, map) {
  /** @type {TokenDocument["_source"] & {depth?: number, level?: string}} */
  const source = token._source;
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const { disposition } = source;
  return {
    ...map.place(token, source),
    width: within(source.width, 0.01, WIDEST),
    height: within(source.height, 0.01, WIDEST),
    depth: source.depth == null ? null : within(source.depth, 0, WIDEST),
    elevation: within(source.elevation, -FURTHEST, FURTHEST),
    level: source.level || null,
    side: disposition === FRIENDLY ? "party" : disposition === HOSTILE ? "foes" : null,
    hidden: source.hidden,
    trail: trailOf(token, map),
  };
}

/**
 * @param {Figure} figure
 * @param {T.Data | null} sheet
 * @param {Scene} scene
 */
function mindOf({ token, actor }, sheet, scene) {
  if (!actor || !sheet) return {};
  const feet = system().blindsight?.(actor);
  const grid = { distance: scene.grid.distance, units: scene.grid.units };
  return {
    memory: stored(token ?? actor, groupOf("memory")),
    statuses: inPython(actor.statuses),
    character: actor.isToken ? null : actor.id,
    blindsight: feet ? python.call("host.length", { grid, feet }).length : null,
  };
}

/**
 * Foundry's record of this turn's moves. A teleport costs nothing, so the way before one is
 * slid along to where it lands.
 * @param {TokenDocument} token
 * @param {SceneMap} map
 */
function trailOf(token, map) {
  /** @type {number[][]} */
  let trail = [];
  for (const waypoint of token.movementHistory.slice(-LONGEST_TRAIL)) {
    const { x, y } = map.place(token, waypoint);
    const point = [x, y, within(waypoint.elevation / map.grid.distance, -FURTHEST, FURTHEST)];
    const last = trail.at(-1);
    if (last && CONFIG.Token.movement.actions[waypoint.action]?.teleport)
      trail = trail.map((earlier) => earlier.map((at, axis) => at + point[axis] - last[axis]));
    else trail.push(point);
  }
  return trail.length ? trail : null;
}

/**
 * Foundry's regions know where the ground is difficult, and leave that in each step of a move.
 * @param {TokenDocument} token
 * @param {SceneMap} map
 * @returns {T.Point[]}
 */
function roughGround(token, map) {
  const slow = token.movementHistory.filter(
    ({ terrain }) => terrain && Reflect.get(terrain, "difficulty") > 1,
  );
  const places = slow.slice(-LONGEST_TRAIL).map((waypoint) => map.place(token, waypoint));
  return places.map(({ x, y }) => [Math.round(x), Math.round(y)]);
}

/**
 * In version 14, one for each level that it stands on.
 * @param {WallDocument} wall
 * @param {SceneMap} map
 * @returns {[string, T.Wall][]}
 */
function wallsOf(wall, map) {
  /** @type {WallDocument["_source"] & {levels?: string[]}} */
  const { c, door, ds, sight, move, levels } = wall._source;
  const line = {
    from: map.point({ x: c[0], y: c[1] }),
    to: map.point({ x: c[2], y: c[3] }),
    door: door !== CONST.WALL_DOOR_TYPES.NONE,
    open: door !== CONST.WALL_DOOR_TYPES.NONE && ds === CONST.WALL_DOOR_STATES.OPEN,
    sight: sight === CONST.WALL_SENSE_TYPES.NORMAL,
    move: move !== CONST.WALL_MOVEMENT_TYPES.NONE,
  };
  if (!levels?.length) return [[String(wall.id), line]];
  return levels.map((level) => [`${wall.id} ${level}`, { ...line, level }]);
}
