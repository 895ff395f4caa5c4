import { expect, test } from "./fixture.mjs";

test("the rolls of a chronicle between its fights", async ({ gm, page }) => {
  const { ui } = gm;
  await gm.switchTo("night");
  await page.getByLabel("Real dice").check();

  await test.step("a bare pool, as a rote action with no 10-again", async () => {
    await gm.act("vampire", "Dice pool", { pool: 3 });
    await ui.more();
    await ui.set("again", "Never");
    await ui.set("rote", true);
    await expect(ui.form).toContainText("Chance of success: 88.24%");
    await ui.submit();
    expect(await gm.typeDice(10)).toBe(3);
    expect(await gm.typeDice(8)).toBe(2);
    await expect(ui.lastCard).toContainText("Successes: 2");
  });

  await test.step("a contest, and an extended action", async () => {
    await gm.act("vampire", "Contested roll", { their_trait: "Resolve" });
    await expect(ui.form).toContainText("Chance to win");
    await ui.submit();
    await gm.typeDice(8);
    await gm.typeDice();
    await expect(ui.lastCard).toContainText("Vampire wins");

    await gm.act("vampire", "Extended action", { needed: 3 });
    await expect(ui.form.locator("tbody tr")).toHaveCount(6);
    await ui.submit();
    await gm.typeDice(8, 8);
    await gm.typeDice(8);
    await expect(ui.lastCard).toContainText("Done in 2 rolls: 3 of 3 successes");
  });

  await test.step("Vitae heals", async () => {
    await gm.play("vampire", "Heal or wound", { change: "Wound", lethal: 2 });
    await gm.play("vampire", "Heal with Vitae", { lethal: 2 });
    await expect(ui.lastCard).toContainText("Vampire heals 2 lethal");
    expect(await gm.sheet("vampire")).toMatchObject({ vitae: 8, wounds: { lethal: 0 } });
  });
});
