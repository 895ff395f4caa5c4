/** The time from a move or a door to the marks, on a map and on one ten times the size. */
import { dungeon } from "./dungeon.mjs";
import { headed, inFoundry, onBothHosts, onTheTable, PLAYERS_TOKEN } from "./hosts.mjs";
import { timeRow, warmedUp } from "./measure.mjs";

const MAPS = { small: dungeon(60, 40), large: dungeon(192, 125) };
const ROUNDS = 5;
const AFTER_A_MOVE = "marks after a move, 10 × the scene";

export async function marks() {
  const moves = (page) => compare(page, AFTER_A_MOVE, { mover: PLAYERS_TOKEN, shows: true });
  const inTheNight = (page) => compare(page, AFTER_A_MOVE, { mover: PLAYERS_TOKEN });
  const asPlayer = async (world) => {
    await (await world.enter("gm")).goto("about:blank");
    return moves(await world.enter("player"));
  };
  return [
    ...(await onBothHosts(MAPS, moves)),
    ...headed("Foundry, a player", await inFoundry(MAPS, asPlayer)),
    ...headed("Table, nWoD", await onTheTable(MAPS, inTheNight, "nwod")),
  ];
}

export function door() {
  return onBothHosts(MAPS, (page) => compare(page, "a door opening, 10 × the walls", {}));
}

async function compare(page, what, change) {
  const on = (map) => () => page.evaluate(timeChanges, { map, ...change });
  const [small, large] = await warmedUp(ROUNDS, on("small"), on("large"));
  return [timeRow(what, large.time, small.time, 1.5)];
}

/** In the page. With no `mover`, the first room's doors swing. A move that `shows` ends a flank. */
async function timeChanges({ map, mover, shows }) {
  const [WARMING, TIMES] = [4, 24];
  const { host } = window;
  const frame = () => new Promise(requestAnimationFrame);
  await host.view(map);
  // What a player sees is known a few frames after a scene is drawn.
  for (let n = 0; n < 4; n++) await frame();
  let { marks } = host.ask("marks");
  const times = [];
  for (let n = 0; n < WARMING + TIMES; n++) {
    if (mover === undefined) await host.swing(Math.floor(n / 2) % 2);
    else await host.step(mover, n % 2 ? -1 : 1);
    const [start, before] = [performance.now(), marks.length];
    ({ marks } = host.ask("marks"));
    times.push(performance.now() - start);
    if (shows && marks.length === before) throw new Error(`Move ${n} changed no mark`);
  }
  // The clock is too coarse for a median, so this is the mean of all but the slowest few.
  const usual = times
    .slice(WARMING)
    .sort((a, b) => a - b)
    .slice(0, -4);
  return { time: usual.reduce((sum, time) => sum + time) / usual.length };
}
