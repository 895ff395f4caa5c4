/** Every SRD creature of the edition. `CREATURES` is a pattern that picks some by their path. */

import { expect, test } from "./fixture.mjs";
import { entriesOf, readEntry } from "./folder.mjs";
import { placeActor } from "./gm.mjs";

const PACKS = { legacy: ["heroes", "monsters"], modern: ["actors24"] };
const WANTED = new RegExp(process.env.CREATURES ?? "");

test("every creature is read rightly, and no use is stopped", async ({ gmAt, srd, edition }) => {
  test.setTimeout(900_000);
  const gm = await gmAt({ options: { enforce_actions: true } });
  await gm.place("Foe", srd.hero("randal"), [4, 4]);
  await gm.place("Ally", srd.monster("wolf"), [3, 4]);
  await gm.startFight("Ally", "Foe");
  await gm.target("Foe");
  await gm.page.addStyleTag({ content: "#board, #hud, #interface { display: none }" });

  const faults = [];
  const tried = { creatures: 0, uses: 0 };
  for (const path of PACKS[edition].flatMap(entriesOf).filter((each) => WANTED.test(each))) {
    const data = readEntry(path);
    if (!["character", "npc"].includes(data.type)) continue;
    await gm.evaluate(placeActor, {
      json: JSON.stringify(data),
      name: "Subject",
      at: [5, 4],
      side: -1,
    });
    const result = await gm.evaluate(async () =>
      (await import("/vtt/e2e/dnd5e/sweep-page.mjs")).tryOut(),
    );
    faults.push(
      ...[...result.faults, ...gm.world.problems.splice(0)].map((each) => `${path}: ${each}`),
    );
    tried.creatures++;
    tried.uses += result.uses;
  }
  console.log(`${tried.creatures} creatures, ${tried.uses} uses`);
  expect(faults).toEqual([]);
  expect(tried.uses).toBeGreaterThan(0);
  await expect(gm.notifications).toHaveText([]);
});
