/** The house rules that are off by default, on the system's own rolls and items. */

import { expect, test } from "./fixture.mjs";

const VARIANTS = [
  ...["maximum_criticals", "high_ground", "quick_potions"],
  ...["injuries", "weary_recovery", "slow_healing"],
];
const EXHAUSTION = "actor.system.attributes.exhaustion";
const HIT_DICE = "actor.system.attributes.hd.value";

test("the six further rules", async ({ gmAt, srd, edition }) => {
  const gm = await gmAt({ options: { on: VARIANTS } });
  const { ui } = gm;
  const [sword, faces, most] =
    edition === "legacy" ? ["Longsword", [3], 8] : ["Greatsword", [1, 2], 12];
  const potion = srd.item("potion-of-healing");
  await gm.place("Randal", srd.hero("randal"), [4, 4], [potion]);
  await gm.place("Owlbear", srd.monster("owlbear"), [5, 4]);
  await gm.startFight("Randal", "Owlbear");
  const lastTotal = () => gm.page.locator("#chat .dice-total").last();
  const statuses = () => gm.read("Randal", "actor.statuses");

  await test.step("a potion takes the bonus action, and Undo gives both back", async () => {
    await gm.withActor("Randal", (actor) => void actor.items.getName("Potion of Healing").use());
    const prompt = gm.page.locator(".activity-usage");
    await expect(prompt).toContainText(/Quick potions.*bonus action/i);
    await prompt.locator('[data-action="use"]').click();
    await gm.rollWith([1, 1]);
    await expect(ui.lastCard).toContainText(/Quick potions.*bonus action/i);
    expect(await gm.menuOf("Randal")).toMatch(/Action: ready.*Bonus action: spent/i);
    expect(await gm.items("Randal")).not.toHaveProperty(potion.name);
    await gm.undo();
    expect((await gm.items("Randal"))[potion.name]).toBe(1);
    expect(await gm.menuOf("Randal")).toMatch(/Bonus action: ready/i);
  });

  await test.step("high ground gives +2, unless it is unticked", async () => {
    await gm.evaluate(async () => {
      await canvas.scene.tokens.getName("Randal").update({ elevation: 5 });
    });
    await gm.aim("Randal", sword, "Owlbear");
    await expect(gm.rollPrompt).toContainText("High ground: +2");
    await gm.rollPrompt.getByLabel("Apply: High ground").uncheck();
    await gm.rollWith([10]);
    await expect(lastTotal()).toHaveText("15");
    await expect(gm.cards.last()).not.toContainText("High ground");
    await gm.aim("Randal", sword, "Owlbear");
    await gm.rollWith([20]);
    await expect(lastTotal()).toHaveText("27");
    await expect(gm.cards.last()).toContainText("High ground: +2");
  });

  await test.step("a critical hit deals its maximum plus a roll", async () => {
    await gm.pressDamage();
    await expect(gm.rollPrompt).toContainText(`Maximum criticals: +${most}`);
    await gm.rollWith(faces, "critical");
    await expect(lastTotal()).toHaveText(String(most + 3 + 3));
    await expect(gm.cards.last()).toContainText("Maximum criticals");
    await gm.applyDamage();
    expect(await gm.hp("Owlbear")).toBe(59 - (most + 3 + 3));
  });

  await test.step("dropping to 0 HP gives a named injury, which is undone", async () => {
    const drop = async () => {
      await gm.loadDice(3);
      await gm.withActor("Randal", async (actor) => void (await actor.applyDamage(15)));
      await gm.quiet();
      await expect(ui.lastCard).toContainText("Randal is injured: Limp");
    };
    await drop();
    const names = await gm.withActor("Randal", ({ effects }) => effects.map(({ name }) => name));
    expect(names).toEqual(expect.arrayContaining(["Limp", "Unconscious", "Prone"]));
    await gm.undo();
    expect(await statuses()).toEqual([]);
    expect(await gm.hp("Randal")).toBeGreaterThan(10);
    await drop();
  });

  await test.step("getting up gives a level of Exhaustion, which is undone", async () => {
    const getUp = async () => {
      await gm.withActor("Randal", async (actor) => {
        await actor.applyDamage([{ type: "healing", value: 4 }]);
      });
      await gm.quiet();
      await expect(ui.lastCard).toContainText("Randal gets up, and gains a level of Exhaustion");
      expect(await gm.read("Randal", EXHAUSTION)).toBe(1);
    };
    await getUp();
    await gm.undo();
    expect([await gm.hp("Randal"), await gm.read("Randal", EXHAUSTION)]).toEqual([0, 0]);
    await getUp();
  });

  await test.step("a long rest restores Hit Dice, and no Hit Points", async () => {
    await gm.withActor("Randal", async (actor) => {
      await actor.itemTypes.class[0].update({ "system.hd.spent": 1 });
      actor.longRest();
    });
    const prompt = gm.page.locator(".application.rest");
    await expect(prompt).toContainText("Slow healing");
    await prompt.locator('[name="rest"]').click();
    await expect(ui.lastCard).toContainText(/Slow healing.*Randal goes without \d+ HP/);
    await gm.quiet();
    expect([await gm.hp("Randal"), await gm.read("Randal", HIT_DICE)]).toEqual([4, 1]);
    expect(await gm.read("Randal", EXHAUSTION)).toBe(0);
    await gm.undo();
    expect(await gm.hp("Randal")).toBe(await gm.read("Randal", "actor.system.attributes.hp.max"));

    await gm.update("Randal", { "system.attributes.hp.value": 4 });
    await gm.setRules({});
    await gm.withActor("Randal", async (actor) => void (await actor.longRest({ dialog: false })));
    expect(await gm.hp("Randal")).toBeGreaterThan(10);
  });
  await expect(gm.notifications).toHaveText([]);
});
