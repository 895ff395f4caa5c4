/** The example pack, built and played on both hosts, and the manual's macro. */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "./browser.mjs";
import { dnd5e, test as inFoundry, token } from "./foundry/fixture.mjs";
import { BROKEN, buildPacks, SHOVE } from "./packs.mjs";
import { expect, test as onTable } from "./table/fixture.mjs";

onTable.describe("the table", () => {
  onTable.use({ playArgs: [["--pack", BROKEN, "--pack", SHOVE], { scope: "test" }] });
  onTable.beforeAll(buildPacks);

  onTable("plays Shove, and names the pack that fails", async ({ gm }) => {
    const { ui } = gm;
    await expect(gm.toast).toContainText(/pyrules_broken.*ZeroDivisionError/);

    await gm.act("barbarian", "Shove");
    await ui.set("aim", "Push it back");
    await expect(ui.form).toContainText(/Chance of success: \d/);
    await gm.load(18, 2);
    await gm.token("orc").click();
    await expect(ui.lastCard).toContainText("Orc is pushed back");
    await gm.expectAt("orc", [7, 5]);
    await ui.lastCard.getByRole("button", { name: "Undo" }).click();
    await gm.expectAt("orc", [8, 5]);

    await gm.page.locator('[data-menu="rules"]').click();
    await ui.menu.getByRole("menuitem").first().click();
    await expect(ui.panel.locator('[data-rule="shove"]')).toContainText("Any size");
  });
});

inFoundry("Foundry plays Shove for a player, in their language", async ({ campaign }) => {
  buildPacks();
  const hero = dnd5e.character("Hero", { owner: "player" });
  const orc = dnd5e.npc("Orc");
  const path = `packs/${basename(SHOVE)}`;
  const world = await campaign({
    actors: [hero, orc],
    scene: { tokens: [token(hero, [2, 2]), token(orc, [3, 2])] },
    files: { [path]: readFileSync(SHOVE) },
    settings: { "pyrules.packs": path },
  });
  const gm = await world.join("gm");
  const player = await world.join("player", { lang: "ru" });

  await player.loadDice(18);
  await gm.loadDice(2);
  await player.act("Hero", "Толчок");
  await player.ui.set("aim", "Оттолкнуть");
  await player.ui.submit();
  await player.roll();
  await expect(player.ui.lastCard).toContainText("Orc отлетает назад");
  await expect(gm.ui.lastCard).toContainText("Orc is pushed back");
  expect(await gm.cellOf("Orc")).toEqual([4, 2]);
  await gm.press("Undo");
  await expect.poll(() => gm.cellOf("Orc")).toEqual([3, 2]);
});

inFoundry("a macro installs a pack, and the manual's macro runs", async ({ campaign }) => {
  buildPacks();
  const world = await campaign({ files: { [basename(SHOVE)]: readFileSync(SHOVE) } });
  const gm = await world.join("gm");
  const install = (wheel) => game.modules.get("pyrules").api.install(wheel);
  expect(await gm.page.evaluate(install, basename(SHOVE))).toEqual(["shove"]);

  const [, macro] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/calls.md"), "utf8"));
  await gm.page.evaluate(`(async () => { ${macro} })()`);
  await gm.told("Three dice succeed 66% of the time.");
});
