/** The mirror and the referee by themselves, on real Python. */
import { expect, test } from "@playwright/test";
import { onBarePage } from "./bare-page.mjs";

test("the mirror answers as a fresh snapshot does, whatever has changed", async ({ page }) => {
  const rounds = await onBarePage(page, () =>
    page.evaluate(async () => {
      const { battlefield, seeded, startPython } = await import("/battlefield.mjs");
      const python = await startPython({ game: "dnd5e" });
      const random = seeded(7);
      const { tokens, walls, setting, mirror, side } = battlefield(python, 40, random);
      const elsewhere = battlefield(python, 8).mirror;
      const any = (list) => list[random(list.length)];
      const changes = [
        () => Object.assign(any(tokens), { x: random(side), y: random(side) }),
        () => Object.assign(any(tokens), { width: 1 + random(3), height: 1 + random(3) }),
        () => tokens.splice(random(tokens.length), 1),
        () => elsewhere.ask("marks"),
        () => (any([...walls.values()]).open ^= true) + mirror.touchWalls(),
        () => walls.delete(any([...walls.keys()])) + mirror.touchWalls(),
      ];
      return Array.from({ length: 100 }, () => {
        any(changes)();
        mirror.touch();
        const snapshot = { ...setting, tokens, walls: [...walls.values()] };
        const n = random(tokens.length - 1);
        const cover = {
          name: "advice",
          params: { actor: tokens[n].id, facts: { kind: "attack", targets: [tokens[n + 1].id] } },
        };
        const answers = (asked) => [
          mirror.ask("marks", asked).marks.map(JSON.stringify).sort(),
          mirror.ask("query", { ...cover, ...asked }),
        ];
        return { kept: answers({}), fresh: answers({ snapshot }) };
      });
    }),
  );
  expect(rounds.map(({ kept }) => kept)).toEqual(rounds.map(({ fresh }) => fresh));
  expect(new Set(rounds.map(({ kept }) => JSON.stringify(kept))).size).toBeGreaterThan(10);
});

test("a write that fails takes the earlier ones back, and leaves no card", async ({ page }) => {
  const { reply, memory, card } = await onBarePage(page, () =>
    page.evaluate(async () => {
      const { battlefield, refereeOf, startPython } = await import("/battlefield.mjs");
      const field = battlefield(await startPython({ game: "dnd5e" }), 4);
      field.setting.combat = { round: 1, current: "t0", order: [{ token: "t0" }] };
      const faces = [19, 0];
      const referee = refereeOf(field, () => faces.shift());
      const { write } = referee.host;
      let writes = 0;
      referee.host.write = (slot, value) => {
        if (++writes === 2) throw new Error("the server said no");
        write(slot, value);
      };
      const command = { type: "play", action: "dnd5e.tumble", actor: "t0" };
      const reply = await referee.handle(command, { id: "gm", gm: true, owns: [] });
      return { reply, memory: field.tokens[0].memory, card: referee.host.last };
    }),
  );
  expect(reply.error.message).toBe("the server said no");
  expect(Object.values(memory)).toEqual([null]);
  expect(card).toBeUndefined();
});
