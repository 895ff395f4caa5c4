/** What the module spends in the stand-in for Foundry. The stand-in's own work is not timed. */
import { chromium } from "@playwright/test";
import { launchOptions } from "../browser.mjs";
import { houseRules } from "../foundry/fixture.mjs";
import { openWorld } from "../stand-in/fixture.mjs";
import { dnd5e, door, token, wall } from "../stand-in/index.mjs";
import { dungeon } from "./dungeon.mjs";
import { medians } from "./measure.mjs";

const OLD_CARDS = 1000;
const ROUNDS = 5;

const archer = dnd5e.character("Archer", {
  owner: "player",
  items: [dnd5e.longbow(), dnd5e.arrows(200)],
});
const [hero, orc] = [dnd5e.npc("Hero"), dnd5e.npc("Orc", { hp: 500 })];

function sceneOn(name, { size, tokens, walls }, more = []) {
  const placed = tokens.map(({ id, x, y, side }) =>
    token(side === "foes" ? orc : hero, [x, y], {
      name: id,
      disposition: side === "foes" ? -1 : 1,
    }),
  );
  return {
    name,
    width: size[0] * 100,
    height: size[1] * 100,
    tokens: [...placed, ...more],
    walls: walls.map((each) => (each.door ? door : wall)(each.from, each.to)),
  };
}

export default async function measure() {
  const browser = await chromium.launch(launchOptions);
  const scenes = [
    sceneOn("fight", dungeon(60, 40, { sparse: 9 }), [token(archer, [4, 1])]),
    sceneOn("elsewhere", dungeon(60, 40, { sparse: 9 })),
    sceneOn("small", dungeon(60, 40)),
    sceneOn("large", dungeon(192, 125)),
  ];
  const actors = [archer, hero, orc];
  const world = await openWorld(browser, { actors, scenes, settings: houseRules("dnd5e") });
  try {
    const [gm, player] = [await world.join("gm"), await world.join("player")];
    for (const client of [gm, player]) await client.evaluate(instrument);
    const [same, other] = await attacks(world, gm, player);
    const idle = await gm.evaluate(idleUpdates, OLD_CARDS);
    const [small, large] = (await gm.evaluate(changes, ROUNDS)).map(medians);
    if (world.problems.length) throw new Error(world.problems.join("\n"));
    const row = (what, figure, baseline, ratio) => ({ what, unit: "ms", figure, baseline, ratio });
    const none = (what, figure, baseline) => ({ what, unit: "", figure, baseline, limit: 0 });
    return [
      row("Foundry: marks after a move, 10 × the scene", large.move, small.move, 1.5),
      row("Foundry: a door opening, 10 × the walls", large.door, small.door, 1.5),
      row("Foundry: an attack, the GM in another scene", other.spent, same.spent, 1.5),
      none("Foundry: Python calls, 6 unread updates", idle.unread.calls, idle.read.calls),
      none("Foundry: cards parsed, 6 unread updates", idle.unread.cards, idle.read.cards),
    ];
  } finally {
    await world.close();
    await browser.close();
  }
}

/** In the page: counts the calls to Python and their time, and the cards that are parsed. */
async function instrument() {
  await game.modules.get("pyrules").api.ready;
  const load = (path) => import(new URL(`modules/pyrules/foundry/${path}.mjs`, location.href));
  const [{ python }, { clientFor }] = await Promise.all([load("rules"), load("clients")]);
  const [{ call }, { parse }] = [python, JSON];
  let tally = {};
  python.call = (op, params) => {
    const start = performance.now();
    try {
      return call(op, params);
    } finally {
      tally.calls++;
      tally.commands += op === "cards.command";
      tally.spent += performance.now() - start;
    }
  };
  JSON.parse = (text, ...rest) => {
    const value = parse(text, ...rest);
    if (value?.plays) tally.cards++;
    return value;
  };
  const frame = () => new Promise(requestAnimationFrame);
  /** Gives the counts since it was last called, once the screen has been redrawn. */
  async function counted() {
    for (let n = 0; n < 3; n++) await frame();
    const counts = tally;
    tally = { calls: 0, commands: 0, spent: 0, cards: 0 };
    return counts;
  }
  window.bench = { counted, clientFor };
}

/** The GM's time in Python for a player's shot, with the GM in that scene and in another. */
async function attacks(world, gm, player) {
  const shoot = async () => {
    const bow = game.actors.getName("Archer").items.getName("Longbow");
    canvas.scene.tokens.getName("t1").object.setTarget(true);
    await bow.system.activities.contents[0].rollAttack({}, { configure: false });
  };
  const runs = [];
  for (const name of ["fight", "elsewhere"]) {
    await gm.evaluate(
      (name) =>
        game.scenes
          .getName(name)
          .view()
          .then(() => null),
      name,
    );
    const samples = [];
    for (let round = 0; round <= ROUNDS * 2; round++) {
      const cards = await gm.evaluate(() => game.messages.size);
      await gm.evaluate(() => window.bench.counted());
      await player.evaluate(shoot);
      await gm.page.waitForFunction((before) => game.messages.size >= before + 2, cards);
      await world.settle();
      // Whoever looks at a scene asks about it sooner or later, if only by opening a menu.
      await gm.evaluate(() => void window.bench.clientFor(canvas.scene).ask("menu"));
      samples.push(await gm.evaluate(() => window.bench.counted()));
    }
    if (samples.some(({ commands }) => !commands)) throw new Error("A shot never reached the GM");
    runs.push(medians(samples.slice(1)));
  }
  return runs;
}

/** In the page: updates that no rule reads, and as many that rules do, under a long chat log. */
async function idleUpdates(oldCards) {
  const { counted } = window.bench;
  await game.scenes.getName("fight").view();
  const { _id, ...card } = game.messages.contents
    .findLast((each) => each.flags.pyrules?.chat)
    .toObject();
  await CONFIG.ChatMessage.documentClass.createDocuments(
    Array.from({ length: oldCards }, () => card),
  );
  const token = canvas.scene.tokens.getName("t0");
  const tally = async (updates) => {
    const total = { calls: 0, cards: 0 };
    await counted();
    for (const update of updates) {
      await update();
      const { calls, cards } = await counted();
      Object.assign(total, { calls: total.calls + calls, cards: total.cards + cards });
    }
    return total;
  };
  const unread = await tally([
    () => CONFIG.ChatMessage.documentClass.create({ content: "Who has the torch?" }),
    () => game.messages.contents.at(-1).update({ content: "Who has a torch?" }),
    () => token.update({ rotation: 90 }),
    () => token.baseActor.update({ "flags.world.note": "Owes 5 gp" }),
    () => canvas.scene.update({ "flags.world.weather": "rain" }),
    () => canvas.scene.walls.contents[0].update({ sound: 0 }),
  ]);
  const read = await tally([
    () => CONFIG.ChatMessage.documentClass.create(card),
    ...[true, false, true, false, true].map((hidden) => () => token.update({ hidden })),
  ]);
  return { unread, read };
}

/** In the page: the time from a token's or a door's update to the marks, in two scenes. */
async function changes(rounds) {
  const TIMES = 20;
  async function time(scene, update) {
    const client = window.bench.clientFor(scene);
    let spent = 0;
    client.ask("marks");
    for (let n = 0; n < TIMES; n++) {
      await update(Math.floor(n / 2), n % 2);
      const start = performance.now();
      client.ask("marks");
      spent += performance.now() - start;
    }
    return spent / TIMES;
  }
  async function round(scene) {
    const [tokens, doors] = [scene.tokens.contents, scene.walls.filter(({ door }) => door)];
    const step = (n, back) => {
      const mover = tokens[n * 4 + 2];
      return mover.update({ y: mover._source.y + (back ? -100 : 100) });
    };
    const swing = (n, back) => doors[n].update({ ds: back ? 0 : 1 });
    return { move: await time(scene, step), door: await time(scene, swing) };
  }
  const runs = [[], []];
  for (let n = 0; n < rounds; n++)
    for (const [which, name] of ["small", "large"].entries())
      runs[which].push(await round(game.scenes.getName(name)));
  return runs;
}
