import { cornerAt, footprint, occupiedOffsets } from "../../common/layout.mjs";
import { randomID } from "../../common/utils.mjs";

const PLACE = ["x", "y", "elevation"];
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

function section(waypoints, end, start = { distance: 0, cost: 0, spaces: 0, diagonals: 0 }) {
  const spent = Object.keys(start).filter((key) =>
    ["distance", "cost", "spaces", "diagonals"].includes(key),
  );
  return { waypoints, ...Object.fromEntries(spent.map((key) => [key, end[key] - start[key]])) };
}

function describe(
  token,
  path,
  { method = "api", autoRotate = false, showRuler = false },
  constrained,
) {
  const id = randomID();
  const history = token.movementHistory;
  const [origin, ...steps] = completePath(token, path);
  const last = history.at(-1);
  const joined = last && PLACE.every((field) => last[field] === origin[field]);
  const lead = joined
    ? history
    : [
        ...history,
        {
          ...origin,
          action: last ? "displace" : origin.action,
          cost: 0,
          movementId: id,
          userId: game.userId,
        },
      ];
  const measured = (token.object ?? token).measureMovementPath([...lead, ...steps]);
  const start = measured.waypoints[lead.length - 1];
  const passed = steps.map((step, index) => ({
    ...step,
    cost: measured.segments[lead.length - 1 + index].cost,
    terrain: null,
    movementId: id,
    userId: game.userId,
  }));
  const { waypoints, ...totals } = section(history, start);
  const movement = {
    id,
    chain: [],
    method,
    constrained,
    autoRotate,
    showRuler,
    origin: token.$position(origin),
    destination: token.$position(path.at(-1)),
    recorded: token.combatant?.parent.started ?? false,
    passed: section(passed, measured, start),
    pending: section([], start, start),
    history: {
      recorded: { waypoints, ...totals },
      unrecorded: section([], start, start),
      ...totals,
    },
  };
  return { movement, history: [...lead, ...passed] };
}

/** Any change of place is a movement, a plain update too: walls and the system may cut it short. */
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
  const { movement, history } = describe(token, path, asked, constrained);
  if (!options.noHook && !Hooks.call("preMoveToken", token, movement, options)) return false;
  Object.assign(changes, movement.destination, movement.recorded && { _movementHistory: history });
  options._movement = { ...options._movement, [token.id]: movement };
  options.$onPlanned?.(movement);
  return true;
}
