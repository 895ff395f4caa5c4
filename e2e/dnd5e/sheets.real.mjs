/** What real sheets do that a plain reading of them gets wrong. */

import { expect, test } from "./fixture.mjs";

const GOBLIN = { legacy: "goblin", modern: "goblin-warrior" };

test("dice, feats, tools and items", async ({ gmAt, srd, edition }) => {
  const gm = await gmAt({ settings: { "dnd5e.autoRollNPCHP": "silent" } });
  const { ui } = gm;
  const sharpshooter = {
    name: "Меткий стрелок",
    type: "feat",
    system: { identifier: "sharpshooter" },
  };
  await gm.place(
    "Riswynn",
    srd.hero("riswynn"),
    [4, 4],
    [srd.item("bead-of-force"), srd.item("caltrops")],
  );
  await gm.place("Quillathe", srd.hero("quillathe"), [1, 4]);
  await gm.place("Goblin", srd.monster(GOBLIN), [5, 4]);
  await gm.place("Wolf", srd.monster("wolf"), [0, 9]);
  await gm.update("Riswynn", { "system.skills.acr.value": 1 });

  const tumble = async (faces, edge) => {
    await gm.target("Goblin");
    await gm.loadDice(...faces, 1);
    await gm.act("Riswynn", "Tumble");
    if (edge) await ui.more().then(() => ui.set("edge", edge));
    await ui.submit();
    await gm.quiet();
  };

  await test.step("Reliable Talent, and a halfling's luck", async () => {
    const bonus = await gm.read("Riswynn", "actor.system.skills.acr.total");
    const sum = (die) => `Riswynn, Acrobatics: ${die} \\+ ${bonus} = ${die + bonus}`;
    await gm.update("Riswynn", { "flags.dnd5e.reliableTalent": true });
    await tumble([3]);
    await expect(ui.lastCard).toContainText(new RegExp(sum(10)));
    await gm.update("Riswynn", { "flags.dnd5e": { reliableTalent: false, halflingLucky: true } });
    await tumble([1, 12, 18], /^Disadvantage/i);
    await expect(ui.lastCard).toContainText(new RegExp(`${sum(18)}|${sum(12)}`));
    await gm.update("Riswynn", { "flags.dnd5e.halflingLucky": false });
  });

  await test.step("cover is waived in the prompt, and by Sharpshooter in any language", async () => {
    await gm.aim("Quillathe", "Longbow", "Goblin");
    await expect(gm.rollPrompt).toContainText("Half cover (Riswynn)");
    await gm.rollPrompt.getByLabel("Count cover").uncheck();
    await expect(gm.rollPrompt).not.toContainText("Half cover");
    await gm.rollWith([10]);
    await expect(gm.verdict.locator(".ac")).toHaveText("15");
    await expect(ui.lastCard).not.toContainText("cover");

    await gm.withActor(
      "Quillathe",
      async (actor, feat) => void (await actor.createEmbeddedDocuments("Item", [feat])),
      sharpshooter,
    );
    await gm.aim("Quillathe", "Longbow", "Goblin");
    await expect(gm.rollPrompt).toContainText("Sharpshooter");
    await gm.rollWith([10]);
    await expect(gm.verdict.locator(".ac")).toHaveText("15");
  });

  await test.step("a vehicle, and a whole category of tools", async () => {
    const check = (tool) =>
      gm.withActor(
        "Riswynn",
        async (actor, id) => Boolean(await actor.rollToolCheck({ tool: id }, { configure: false })),
        tool,
      );
    expect(await check("lute")).toBe(false);
    await expect(ui.prompt).toContainText("No proficiency");
    await ui.answer("Allow anyway");
    await gm.rollWith([5]);
    await gm.update("Riswynn", { "system.tools": { music: { value: 1 }, land: { value: 1 } } });
    expect([await check("lute"), await check("land"), await check("water")]).toEqual([
      true,
      true,
      false,
    ]);
    await gm.press("Close", ui.prompt);
  });

  await test.step("used caltrops lie on the ground, and a used Bead of Force does not", async () => {
    const pins = await ui.marks("pin").count();
    for (const item of ["Bead of Force", "Caltrops"]) {
      await gm.target("Wolf");
      const before = (await gm.items("Riswynn"))[item];
      await gm.use("Riswynn", item);
      await gm.quiet();
      expect((await gm.items("Riswynn"))[item] ?? 0).toBe(before - 1);
      await expect(ui.marks("pin")).toHaveCount(item === "Caltrops" ? pins + 1 : pins);
    }
  });

  await test.step("a retreat is undone with the Hit Points that it had", async () => {
    await gm.update("Wolf", { "system.attributes.hp.value": 1 });
    await gm.act("Wolf", "Retreat");
    await ui.submit();
    await expect(gm.token("Wolf")).toHaveCount(0);
    await gm.undo();
    expect(await gm.hp("Wolf")).toBe(1);
  });

  await test.step("a move through an ally costs what the system's ruler says", async () => {
    await gm.drag("Quillathe", [4, 5]);
    await gm.startFight("Quillathe", "Goblin");
    await gm.drag("Quillathe", [4, 3]);
    const history = await gm.read("Quillathe", "movementHistory");
    const ruler = history.reduce((sum, { cost }) => sum + cost, 0);
    expect(ruler).toBe(edition === "modern" ? 10 : 15);
    await expect(ui.marks("caption")).toHaveAccessibleName(new RegExp(`^${ruler} ft used`));
  });
  await expect(gm.notifications).toHaveText([]);
});
