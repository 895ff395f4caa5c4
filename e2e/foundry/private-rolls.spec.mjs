import { dnd5e, expect, test, token } from "./fixture.mjs";

const PRIVATE = { v13: ["rollMode", "gmroll"], v14: ["messageMode", "gm"] };

for (const [shape, mode] of Object.entries(PRIVATE)) {
  test(`the card of a private attack waits to be released, in ${shape}`, async ({ campaign }) => {
    const lancer = dnd5e.npc("Lancer", { items: [dnd5e.longsword()] });
    const [hero, squire] = ["Hero", "Squire"].map((name) =>
      dnd5e.character(name, { owner: "player" }),
    );
    const tokens = [token(lancer, [2, 2]), token(squire, [3, 2]), token(hero, [4, 2])];
    const world = await campaign({ shape, actors: [lancer, hero, squire], scene: { tokens } });
    const [gm, player] = await world.joinAll("gm", "player");
    await gm.evaluate(async (chosen) => void (await game.settings.set("core", ...chosen)), mode);

    await gm.target("Hero");
    await gm.fromSheet("Lancer", "Attack", "Longsword");
    await gm.roll();
    await expect(gm.ui.lastCard).toContainText("Half cover (Squire)");
    await world.settle();
    await expect(player.ui.cards).toHaveCount(0);
    await gm.press("Release");
    await expect(player.ui.lastCard).toContainText("Half cover (Squire)");
  });
}
