import { cornerAt, footprint, occupiedOffsets } from "../../common/layout.mjs";
import { randomID } from "../../common/utils.mjs";

const PLACE = ["x", "y", "elevation"];
const MEASURES = ["distance", "cost", "spaces", "diagonals"];
const teleports = ({ action }) => CONFIG.Token.movement.actions[action].teleport;

/** Gives each waypoint whatever it leaves out, from the one before. */
export function fillWaypoints(token, waypoints) {
  let previous = token.$position(token._source);
  return waypoints.map((waypoint) => {
    const position = Object.fromEntries(
      Object.keys(previous).map((field) => [field, waypoint[field] ?? previous[field]]),
    );
    previous = { ...position, x: Math.round(position.x), y: Math.round(position.y) };
    const {
      action = token.movementAction ?? "walk",
      snapped = false,
      explicit = false,
      checkpoint = false,
      intermediate = false,
    } = waypoint;
    return { ...previous, action, snapped, explicit, checkpoint, intermediate };
  });
}

export function completePath(token, waypoints) {
  const { grid } = token.parent;
  const filled = fillWaypoints(token, waypoints);
  return filled.flatMap((to, index) => {
    if (index === 0 || grid.isGridless || teleports(to)) return [to];
    const from = filled[index - 1];
    const ends = [from, to].map((position) => occupiedOffsets(grid, position)[0]);
    const steps = grid.getDirectPath(ends).slice(1, -1);
    const passing = {
      ...to,
      elevation: from.elevation,
      snapped: true,
      explicit: false,
      checkpoint: false,
      intermediate: true,
    };
    return [...steps.map((offset) => ({ ...passing, ...cornerAt(grid, to, offset) })), to];
  });
}

/** A big token pays for the dearest of the spaces that it steps into. */
export function measure(token, waypoints, { cost } = {}) {
  const { grid } = token.parent;
  const points = fillWaypoints(token, waypoints).map((waypoint, index) => {
    const [first] = footprint(grid, waypoint);
    const spacesAt = (offset) =>
      grid.isGridless
        ? [offset]
        : occupiedOffsets(grid, { ...waypoint, ...cornerAt(grid, waypoint, offset) }).map(
            (space) => ({ ...space, k: offset.k }),
          );
    const dearest = (from, to, distance) => {
      const left = spacesAt(from);
      return Math.max(
        ...spacesAt(to).map((space, place) => cost(left[place], space, distance, waypoint)),
      );
    };
    return {
      x: waypoint.x + first.x,
      y: waypoint.y + first.y,
      elevation: waypoint.elevation,
      teleport: teleports(waypoint),
      measure: CONFIG.Token.movement.actions[waypoint.action].measure,
      cost: waypoints[index].cost ?? (cost && dearest),
    };
  });
  return grid.measurePath(points);
}

/** The waypoints that lead up to `origin`. A gap after the last of them is a free jump. */
function leadingTo(origin, earlier, stamp) {
  const last = earlier.at(-1);
  if (last && PLACE.every((field) => last[field] === origin[field])) return earlier;
  return [...earlier, { ...origin, ...stamp, action: last ? "displace" : origin.action, cost: 0 }];
}

/** History, this leg and the legs to come are measured in one call, so diagonals alternate throughout. */
function describe(token, leg, rest, asked) {
  const {
    method = "api",
    autoRotate = false,
    showRuler = false,
    chain = [],
    unrecorded = [],
  } = asked;
  const id = randomID();
  const stamp = { terrain: null, movementId: id, userId: game.userId };
  const [origin, ...steps] = completePath(token, leg);
  const lead = leadingTo(origin, [...token.movementHistory, ...unrecorded], stamp);
  const whole = [...lead, ...steps, ...completePath(token, [leg.at(-1), ...rest]).slice(1)];
  const totals = (token.object ?? token).measureMovementPath(whole).waypoints;
  const priced = whole.map((waypoint, index) => ({
    ...stamp,
    cost: totals[index].backward?.cost ?? 0,
    ...waypoint,
  }));
  const section = (from, to) => {
    const spent = (key) => [key, (totals[to - 1]?.[key] ?? 0) - (totals[from - 1]?.[key] ?? 0)];
    return { waypoints: priced.slice(from, to), ...Object.fromEntries(MEASURES.map(spent)) };
  };
  const [kept, passed] = [token.movementHistory.length, lead.length + steps.length];
  const { waypoints: _all, ...before } = section(0, lead.length);
  const movement = {
    id,
    chain,
    method,
    autoRotate,
    showRuler,
    origin: token.$position(origin),
    destination: token.$position(leg.at(-1)),
    recorded: token.combatant?.parent.started ?? false,
    passed: section(lead.length, passed),
    pending: section(passed, whole.length),
    history: {
      ...before,
      recorded: section(0, kept),
      unrecorded: section(kept, kept + unrecorded.length),
    },
  };
  return { movement, trail: priced.slice(0, passed) };
}

/**
 * Any change of place is a movement, a plain update too, and walls or the system may cut it short.
 * One update goes as far as the next checkpoint.
 */
export function planMovement(token, changes, options) {
  const moves = PLACE.some((field) => field in changes && changes[field] !== token._source[field]);
  const asked = options.movement?.[token.id] ?? (moves ? { waypoints: [changes] } : null);
  if (!asked) return true;
  const wanted = fillWaypoints(token, [{}, ...asked.waypoints]);
  const [path, constrained] = token.object?.constrainMovementPath(
    wanted,
    asked.constrainOptions ?? {},
  ) ?? [wanted, false];
  for (const field of PLACE) delete changes[field];
  if (path.length < 2) return true;
  const cut = path.findIndex(({ checkpoint }, index) => index > 0 && checkpoint) + 1 || path.length;
  const rest = path.slice(cut);
  const { movement, trail } = describe(token, path.slice(0, cut), rest, asked);
  movement.constrained = constrained;
  if (!options.noHook && !Hooks.call("preMoveToken", token, movement, options)) return false;
  Object.assign(changes, movement.destination, movement.recorded && { _movementHistory: trail });
  options._movement = { ...options._movement, [token.id]: movement };
  const unrecorded = movement.recorded ? [] : trail.slice(token.movementHistory.length);
  options.$onPlanned?.({
    ...asked,
    waypoints: rest,
    chain: [...movement.chain, movement.id],
    unrecorded,
  });
  return true;
}

/** Moves to the next checkpoint, and gives the rest of the way, or null if it could not move. */
async function advance(token, asked, options) {
  let rest = null;
  await token.update(
    {},
    { ...options, movement: { [token.id]: asked }, $onPlanned: (plan) => (rest = plan) },
  );
  return rest;
}

async function finish(token, rest, options) {
  while (rest?.waypoints.length) {
    await token.object?.movementAnimationPromise;
    rest = await advance(token, rest, options);
  }
  return rest !== null;
}

/** v13 resolves at the first checkpoint and goes on by itself; v14 resolves at the end. */
export async function travel(token, asked, options) {
  const rest = await advance(token, asked, options);
  token.$journey = finish(token, rest, options);
  return game.release.generation >= 14 ? token.$journey : rest !== null;
}
