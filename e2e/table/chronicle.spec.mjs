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
    expect(await gm.typeDice(0)).toBe(3);
    expect(await gm.typeDice(8)).toBe(2);
    await expect(ui.lastCard).toContainText("2 successes");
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

  await test.step("a stake and torpor go with her into a scene with no map", async () => {
    await gm.play("vampire", "Heal or wound", { change: "Wound", lethal: 7 });
    await gm.play("vampire", "States", { states: "Immobilised" });
    await expect(ui.lastCard).toContainText("Immobilised, Torpor");
    await gm.choose("encounter", "New encounter");
    for (const name of ["Vampire", "Ghoul"]) await ui.set("with_characters", name, gm.dialog);
    await gm.fill({ no_map: true });
    const entry = (name) => page.locator(".roster [data-token]", { hasText: name });
    await expect(entry("Vampire")).toContainText(/Vitae 8 · Immobilised · Torpor$/);

    await entry("Ghoul").click();
    await ui.choose("Grab");
    await entry("Vampire").click();
    await gm.typeDice(8);
    await expect(entry("Ghoul")).toContainText("Grappling → Vampire");
    await entry("Ghoul").click();
    await ui.choose("Grapple contest");
    await expect(ui.form).toContainText("Vampire does not resist");
    await ui.submit();
    await gm.typeDice(8, 9);
    await expect(ui.prompt).toContainText("2 successes against 0");
    await expect(ui.prompt.locator(".pyrules-die")).toHaveCount(6);
  });
});

test.describe("in Russian", () => {
  test.use({ locale: "ru-RU" });

  test("the two optional rules are switched on, and show in the odds and on the card", async ({
    gm,
  }) => {
    const { ui } = gm;
    await gm.switchTo("night");
    await gm.choose("rules", "Включение и трактовки");
    for (const rule of ["weapon_dice", "willpower_from_failure"])
      await ui.panel.locator(`[data-rule="${rule}"]`).getByRole("switch").check();
    await ui.panel.getByRole("button", { name: "Сохранить" }).click();

    await gm.load(8, ...Array(11).fill(2));
    await gm.act("gunner", "Атака", { target: "Гуль", willpower_dice: true });
    await expect(ui.form).toContainText("Оружие даёт кубики +2");
    await ui.submit();
    await expect(ui.lastCard).toContainText("Оружие даёт кубики, поэтому считаются только успехи");

    await gm.load(1);
    await gm.act("gunner", "Запас кубиков", { pool: 0 });
    await expect(ui.form).toContainText("вернёт пункт Силы Воли");
    await ui.submit();
    await expect(ui.lastCard).toContainText("Стрелок восстанавливает пункт Силы Воли");

    await test.step("on a phone, the odds leave room for the Attack form", async () => {
      await gm.act("vampire", "Атака");
      await gm.page.setViewportSize({ width: 390, height: 800 });
      await expect(ui.field("target")).toBeInViewport({ ratio: 1 });
      await expect(ui.field("weapon")).toBeInViewport({ ratio: 1 });
      await expect(ui.form.locator('button[type="submit"]')).toBeInViewport({ ratio: 1 });
    });
  });
});
