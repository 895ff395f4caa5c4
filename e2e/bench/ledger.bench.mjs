/** A blast and an undo beside one attack, from the command until the referee has written it all. */
import { onBarePage } from "../bare-page.mjs";
import { OPTIONS } from "./library.mjs";
import { inFreshBrowser, timeRow, warmedUp } from "./measure.mjs";

const ROUNDS = 9;

export function blast() {
  return withReferee(async (page) => {
    const on = (count, crowd) => () =>
      page.evaluate(([count, crowd]) => window.timed.blast(count, crowd), [count, crowd]);
    const runs = [on(200, "mob"), on(20, "mob"), on(20, "mixed"), attacks(page)];
    const [crowd, few, mixed, attack] = await warmedUp(ROUNDS, ...runs);
    return [
      timeRow("A blast with a save on 200 creatures, beside 20", crowd.ms, few.ms, 12),
      timeRow("The same on 20, beside one attack", few.ms, attack.ms, 5),
      timeRow("The same on 20 whose sheets all differ", mixed.ms, attack.ms),
    ];
  });
}

export function undo() {
  return withReferee(async (page) => {
    for (const count of [300, 3000]) await page.evaluate((n) => window.timed.playUpTo(n), count);
    const under = (count) => () => page.evaluate((count) => window.timed.undo(count), count);
    const [deep, usual, attack] = await warmedUp(ROUNDS, under(3000), under(300), attacks(page));
    return [
      timeRow("Undo under 300 later cards, beside one attack", usual.ms, attack.ms, 15),
      timeRow("Undo under 3,000, beside 300", deep.ms, usual.ms, 10),
    ];
  });
}

const attacks = (page) => () => page.evaluate(() => window.timed.attack());

function withReferee(use) {
  return inFreshBrowser((page) =>
    onBarePage(page, async () => {
      await page.evaluate(beTheReferee, OPTIONS.dnd5e);
      return use(page);
    }),
  );
}

/** The table's own source, mirror, slots and referee, with nothing drawn and dice that never wait. */
async function beTheReferee(options) {
  const { seeded, startPython } = await import("/battlefield.mjs");
  const { Mirror } = await import("/scripts/mirror.mjs");
  const { Referee } = await import("/scripts/referee.mjs");
  const { byId, encounterOf, put, withEncounter } = await import("/table/campaign/campaign.mjs");
  const { readSlot, writeSlot } = await import("/table/campaign/slots.mjs");
  const { sourceOf } = await import("/table/source.mjs");

  const sword = { id: "sword", name: "Sword", attack: 5, damage: "1d8+3", equipped: true };
  const sheet = { hp: 100_000, max_hp: 100_000, ac: 13, items: [sword] };
  const tokens = Array.from({ length: 200 }, (_, n) => {
    const place = { x: n % 20, y: 3 * Math.floor(n / 20), side: n % 2 ? "foes" : "party" };
    return { id: `t${n}`, name: `Creature ${n}`, sheet, ...place };
  });
  const encounter = { id: "field", game: "dnd5e", tokens, walls: [], cards: [] };
  const fresh = { current: "field", characters: [], encounters: [encounter] };
  const unlike = tokens.map((token, n) => ({ ...token, sheet: { ...sheet, hp: sheet.hp - n } }));
  const crowds = { mob: fresh, mixed: withEncounter(fresh, { tokens: unlike }) };
  const table = { campaign: fresh, options };
  const mirror = new Mirror(await startPython({ game: "dnd5e" }), sourceOf(table));
  const random = seeded(3);
  const log = () => encounterOf(table.campaign).cards;
  const referee = new Referee(mirror, {
    read: (slot) => readSlot(table.campaign, slot),
    write: (slot, value) => (table.campaign = writeSlot(table.campaign, slot, value)),
    transaction: (_rollback, work) => work(),
    card: (id) => byId(log(), id),
    cards: log,
    saveCard: (card) =>
      (table.campaign = withEncounter(table.campaign, { cards: put(log(), card) })),
    ask({ kind, count, sides, key, options: choices }) {
      if (kind !== "dice")
        return { choice: (choices.find(({ value }) => value === "undo") ?? choices[0]).value };
      const face = () => (key.endsWith("/attack") ? 15 : 1 + random(sides));
      return { faces: Array.from({ length: count }, face) };
    },
  });

  async function give(command) {
    const reply = await referee.handle(command, { id: "gm", gm: true, owns: [] });
    if (!reply.done) throw new Error(JSON.stringify(reply));
  }

  /**
   * The mean time of a command, each time on the same campaign. A first run does not count, since
   * it also collects the garbage of whatever was timed before.
   */
  async function timeOn(campaign, command, times) {
    let ms = 0;
    for (let n = 0; n <= times; n++) {
      table.campaign = campaign;
      mirror.touch();
      mirror.ask("check", { tokens: [] });
      const began = performance.now();
      await give(command);
      if (n) ms += (performance.now() - began) / times;
    }
    return { ms };
  }

  /** Eight creatures in four pairs hit each other in turn. */
  const hit = (n) => {
    const [actor, target] = [n % 8, (n % 8) ^ 1].map((each) => `t${each}`);
    return { type: "play", action: "dnd5e.attack", actor, params: { target } };
  };
  const logs = new Map();
  window.timed = {
    attack: () => timeOn(fresh, hit(0), 20),
    blast(count, crowd) {
      const affected = tokens.slice(0, count).map(({ id }) => id);
      const params = { affected, points: "8d6", damage_type: "fire", save: "dexterity" };
      const command = { type: "play", action: "dnd5e.damage_or_heal", actor: "t0", params };
      return timeOn(crowds[crowd], command, Math.ceil(100 / count));
    },
    async playUpTo(later) {
      while (log().length <= later) await give(hit(log().length));
      logs.set(later, table.campaign);
    },
    undo(later) {
      const campaign = logs.get(later);
      const command = { type: "undo", card: encounterOf(campaign).cards[0].id };
      return timeOn(campaign, command, Math.ceil(900 / later));
    },
  };
}
