/** What a move or a door costs on the table before the marks are known, and what cover costs. */
import { onBarePage } from "../bare-page.mjs";
import { dungeon } from "./dungeon.mjs";
import { inFreshBrowser, medians } from "./measure.mjs";

export default async function measure() {
  const maps = [dungeon(60, 40), dungeon(192, 125)];
  const [changes, covers] = await inFreshBrowser((page) =>
    onBarePage(page, async () => [
      await page.evaluate(timeChanges, maps),
      await page.evaluate(timeCover, dungeon(48, 30, { open: true })),
    ]),
  );
  const [small, large] = changes.map(medians);
  const row = (what, figure, baseline, ratio) => ({ what, unit: "ms", figure, baseline, ratio });
  return [
    row("Table: marks after a move, 10 × the scene", large.move, small.move, 1.5),
    row("Table: a door opening, 10 × the walls", large.door, small.door, 1.5),
    ...Object.entries(covers).map(([sizes, { slow, usual }]) =>
      row(`Cover, 95th percentile, ${sizes}`, slow, usual, 4),
    ),
  ];
}

async function timeChanges(maps) {
  const { startPython } = await import("/battlefield.mjs");
  const { Mirror } = await import("/scripts/mirror.mjs");
  const { sourceOf } = await import("/table/source.mjs");
  const python = (window.python = await startPython({ game: "dnd5e" }));
  const TIMES = 60;

  function tableOn(map) {
    const grid = { type: "square", distance: 5, units: "ft" };
    const encounters = [{ id: "dungeon", game: "dnd5e", grid, ...map }];
    const table = { campaign: { current: "dungeon", characters: [], encounters }, options: {} };
    const mirror = new Mirror(python, sourceOf(table));

    /** The mean time from an edit to the marks, which each edit must change if it is to `show`. */
    function time(edit, show) {
      let [spent, marks] = [0, mirror.ask("marks").marks];
      for (let n = 0; n < TIMES; n++) {
        const [before] = table.campaign.encounters;
        const after = { ...before, ...edit(before, Math.floor(n / 2)) };
        table.campaign = { ...table.campaign, encounters: [after] };
        const [start, count] = [performance.now(), marks.length];
        if (after.walls === before.walls) mirror.touch();
        else mirror.touchWalls();
        marks = mirror.ask("marks").marks;
        spent += performance.now() - start;
        if (show && marks.length === count) throw new Error("The move changed no mark");
      }
      return spent / TIMES;
    }

    const doors = map.walls.flatMap(({ door }, n) => (door ? [n] : []));
    const move = ({ tokens }, n) => {
      const at = (n * 4 + 2) % tokens.length;
      const y = tokens[at].y + (tokens[at].y === map.tokens[at].y ? 1 : -1);
      return { tokens: tokens.with(at, { ...tokens[at], y }) };
    };
    const swing = ({ walls }, n) => {
      const at = doors[n];
      return { walls: walls.with(at, { ...walls[at], open: !walls[at].open }) };
    };
    return () => ({ move: time(move, true), door: time(swing) });
  }

  const tables = maps.map(tableOn);
  const rounds = Array.from({ length: 7 }, () => tables.map((round) => round()));
  return tables.map((_, n) => rounds.map((each) => each[n]));
}

/** Between random places up to 60 ft apart. Each pair's time is the best mean of a few batches. */
async function timeCover({ walls, size }) {
  const { seeded } = await import("/battlefield.mjs");
  const { Mirror } = await import("/scripts/mirror.mjs");
  const [PAIRS, BATCH] = [200, 5];
  const found = {};
  const crowds = { "Medium tokens": [1], "Medium to Huge": [1, 1, 1, 1, 1, 1, 1, 2, 2, 3] };
  for (const [name, widths] of Object.entries(crowds)) {
    const random = seeded(3);
    const token = (id, x, y) => {
      const width = widths[random(widths.length)];
      return { id, x, y, width, height: width, sheet: {} };
    };
    const tokens = [];
    const setting = { game: "dnd5e", grid: { type: "square", distance: 5, units: "ft" } };
    const source = {
      setting: () => setting,
      tokens: () => tokens,
      walls: () => Object.entries(walls),
    };
    const mirror = new Mirror(window.python, source);
    const ask = () =>
      mirror.ask("query", { name: "cover", params: { attacker: "a", target: "t" } });
    const times = Array.from({ length: PAIRS }, () => {
      const [x, y] = [12 + random(size[0] - 24), 12 + random(size[1] - 24)];
      const far = 1 + random(12);
      const near = (at) => at - far + random(2 * far + 1);
      tokens.splice(0, 2, token("a", x, y), token("t", near(x), near(y)));
      mirror.touch();
      ask();
      const batch = () => {
        const start = performance.now();
        for (let n = 0; n < BATCH; n++) ask();
        return (performance.now() - start) / BATCH;
      };
      return Math.min(batch(), batch(), batch());
    }).sort((a, b) => a - b);
    found[name] = { usual: times[PAIRS / 2], slow: times[PAIRS * 0.95] };
  }
  return found;
}
