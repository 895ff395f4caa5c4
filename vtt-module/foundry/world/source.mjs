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
import { wallsOf } from "./walls.mjs";

/** @import * as T from "../../scripts/types.js" */
/** @import { Figure } from "./figures.mjs" */
/** @typedef {ReturnType<typeof mapOf>} SceneMap */

const WIDEST = 50;
const FURTHEST = 1_000_000;
const WAYS_OF_MOVING = ["walk", "fly", "swim", "climb", "burrow"];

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
      const map = mapOf(scene);
      return {
        game: chosenGame(),
        grid: { type: map.type, distance: scene.grid.distance, units: scene.grid.units },
        size: map.size,
        memory: stored(scene, groupOf("memory")),
        combat: orderOf(scene),
        options: optionsInPlay(),
        system: system().settles(),
        ruler: chosenGame() === "nwod" ? rulerOfTheWorld() : null,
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
    moved: distanceUsed(token),
    movement: wayOfMoving(token),
  };
}

/**
 * @param {Figure} figure
 * @param {T.Data | null} sheet
 * @param {Scene} scene
 */
function mindOf({ token, actor }, sheet, scene) {
  if (!actor || !sheet) return {};
  const senses = system().senses?.(actor);
  const grid = { distance: scene.grid.distance, units: scene.grid.units };
  const inUnits = (/** @type {number | undefined} */ feet) =>
    feet ? python.call("host.length", { grid, feet }).length : null;
  return {
    memory: stored(token ?? actor, groupOf("memory")),
    statuses: inPython(actor.statuses),
    character: actor.isToken ? null : actor.id,
    blindsight: inUnits(senses?.blindsight),
    truesight: inUnits(senses?.truesight),
  };
}

/**
 * This turn's moves, at the price that the game system's own ruler put on each step.
 * @param {TokenDocument} token
 */
function distanceUsed({ movementHistory }) {
  const costs = movementHistory.map(({ cost }) => cost).filter(Number.isFinite);
  return within(
    costs.reduce((sum, cost) => sum + cost, 0),
    0,
    FURTHEST,
  );
}

/**
 * Walking is what Foundry assumes, so it counts only if the token has been set to it.
 * @param {TokenDocument} token
 */
function wayOfMoving({ _source: { movementAction }, movementHistory }) {
  const latest = movementHistory.at(-1)?.action;
  const way = movementAction ?? (latest === "walk" ? null : latest);
  return WAYS_OF_MOVING.find((each) => each === way) ?? null;
}

/** Of Foundry's ways to count a diagonal as more than one step, 5-10-5 stands for them all. */
function rulerOfTheWorld() {
  const diagonals = game.settings.get("core", "gridDiagonals");
  return diagonals === CONST.GRID_DIAGONALS.EQUIDISTANT ? "equal" : "alternating";
}
