/** A verdict as the attack hook gets it, on a small map and on one ten times the size. */
import { onBarePage } from "../bare-page.mjs";
import { inFreshBrowser, medians } from "./measure.mjs";

export default async function () {
  const runs = await inFreshBrowser((page) => onBarePage(page, () => page.evaluate(time)));
  const [small, large] = runs.map(medians);
  const row = (what, figure, baseline, ratio) => ({ what, unit: "ms", figure, baseline, ratio });
  return [
    row("Flanking verdict, 2,000 tokens beside 200", large.flanking, small.flanking, 1.5),
    row("Cover verdict, 2,000 tokens beside 200", large.cover, small.cover, 1.5),
    row("Flanking verdict beside a JavaScript scan", large.flanking, large.scan),
    row("Marks after a move, 2,000 tokens beside 200", large.move, small.move, 1.5),
    row("Attack verdict, every rule beside two", small.every, small.two, 1.5),
  ];
}

async function time() {
  const { battlefield, startPython } = await import("/battlefield.mjs");
  const python = await startPython({ game: "dnd5e" });

  const all = python.call("host.rules", { game: "dnd5e" }).rules.map(({ id }) => id);
  const others = all.filter((id) => id !== "D2" && id !== "D3");

  /** Whether the line from the attacker's centre to some ally's runs through the target's. */
  function scan(tokens, attacker, target) {
    const next = (each) => Math.max(Math.abs(each.x - target.x), Math.abs(each.y - target.y)) === 1;
    const through = ({ x, y }) =>
      (x - attacker.x) * (target.y - attacker.y) === (y - attacker.y) * (target.x - attacker.x);
    const allies = tokens.filter((each) => each !== attacker && each.side === attacker.side);
    return next(attacker) && allies.some((ally) => next(ally) && through(ally));
  }

  function round({ tokens, moved, setting, mirror }) {
    const each = (calls, work) => {
      const start = performance.now();
      for (let n = 0; n < calls; n++)
        work(tokens.slice((n * 4) % tokens.length, ((n * 4) % tokens.length) + 4));
      return (performance.now() - start) / calls;
    };
    const ask = (name, { id: attacker }, { id: target }) =>
      mirror.ask("query", { name, params: { attacker, target } });
    const attackUnder = (options) => {
      setting.options = options;
      mirror.touch();
      const advice = ([{ id: actor }, foe]) => {
        const facts = { kind: "attack", targets: [foe.id], melee: true };
        mirror.ask("query", { name: "advice", params: { actor, facts } });
      };
      advice(tokens);
      return each(200, advice);
    };
    const [two, every] = [attackUnder({ off: others }), attackUnder({ on: all })];
    mirror.ask("marks");
    return {
      two,
      every,
      flanking: each(500, ([friend, foe]) => ask("flanking", friend, foe)),
      cover: each(500, ([, foe, , archer]) => ask("cover", archer, foe)),
      scan: each(500, ([friend, foe]) => (globalThis.verdict = scan(tokens, friend, foe))),
      move: each(100, ([, , , archer]) => {
        archer.x ^= 1;
        moved.push(archer);
        mirror.touch();
        mirror.ask("marks");
      }),
    };
  }

  const fields = [battlefield(python, 200), battlefield(python, 2000)];
  const rounds = Array.from({ length: 5 }, () => fields.map(round));
  return fields.map((_, n) => rounds.map((each) => each[n]));
}
