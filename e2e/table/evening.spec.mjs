import { expect, test } from "./fixture.mjs";

/** What undoing must restore. An item that comes back does so at the end of its list. */
function standing({ characters, encounters: [{ tokens, memory, combat }] }) {
  const tidy = (value) =>
    JSON.parse(JSON.stringify(value), (key, each) => {
      if (key === "items") return each.toSorted((a, b) => a.id.localeCompare(b.id));
      const isNothing = !each || (typeof each === "object" && !Object.keys(each).length);
      return isNothing ? undefined : each;
    });
  return tidy({ characters, tokens, memory, combat });
}

test("an evening of D&D, start to finish", async ({ gm, page }) => {
  const { ui } = gm;
  const turn = ui.tracker.locator("[aria-current]");
  await gm.place("fighter", [7, 5]);
  await gm.place("rogue", [9, 7]);
  const before = standing(await gm.exported());

  await test.step("1. all but one of the party are ambushed, in three clicks", async () => {
    await gm.act("fighter", "Select this side");
    const clicks = await gm.countClicks(async () => {
      await gm.selection.getByRole("button", { name: "Resolve" }).click();
      await gm.token("rogue").click();
      await ui.form.getByRole("button", { name: "−1 ambushed" }).click();
    });
    expect(clicks).toBe(3);
    await expect(ui.lastCard.locator("li")).toHaveCount(5);
    await expect(ui.lastCard).toContainText("Barbarian: Resolve 10 → 9 (ambushed)");
    await expect(ui.lastCard).not.toContainText("Rogue");
    await page.keyboard.press("Escape");
  });

  await test.step("2. the ranger's arrow is stopped by the fighter", async () => {
    await gm.act("ranger", "Attack");
    await gm.load(10, 4);
    await gm.token("orc").click();
    await expect(ui.lastCard).toContainText("15 against AC 14 + 2");
    await expect(ui.lastCard.getByRole("button", { name: "Ignore" })).toBeVisible();
    await expect(ui.marks("pin")).toHaveAccessibleName(/Arrow/);
    await expect(gm.token("fighter")).toHaveAccessibleName(/HP 20\/20/);
    await gm.load(2);
    await gm.press("Hits Fighter: apply");
    await expect(gm.token("fighter")).toHaveAccessibleName(/HP 15\/20/);
  });

  await test.step("3. 15 damage cleaves on from a goblin with 3 HP", async () => {
    await gm.act("fighter", "Attack");
    await gm.load(14, 6, 6);
    await gm.token("goblin1").click();
    await expect(ui.lastCard).toContainText("12 left over");
    await expect(page.locator('[data-lit="goblin2"], [data-lit="orc"]')).toHaveCount(2);
    const clicks = await gm.countClicks(async () => {
      await gm.press("Pass 12 to Goblin 2");
      await gm.press("Pass 5 to Goblin 3");
    });
    expect(clicks).toBe(2);
    await expect(gm.token("goblin2")).toHaveAccessibleName(/HP 0\/7/);
    await expect(gm.token("goblin3")).toHaveAccessibleName(/HP 2\/7/);
  });

  await test.step("4. the barbarian disarms the chief, and the rogue takes the axe", async () => {
    await gm.act("barbarian", "Disarm");
    await ui.set("target", "Chief");
    await expect(ui.form).toContainText(/straight roll.*larger.*held in two hands/);
    await gm.load(15, 4);
    await ui.submit();
    await expect(ui.marks("pin").and(page.getByLabel("Greataxe"))).toBeVisible();
    await gm.act("rogue", "Pick up", { drop: "Greataxe" });
    await expect(ui.lastCard).toContainText("Rogue picks it up: Greataxe");
    expect((await gm.sheet("rogue")).items.map(({ name }) => name)).toContain("Greataxe");
    expect((await gm.sheet("chief")).items).toEqual([]);
  });

  await test.step("5. the cleric's kit stabilises the wizard, whose player is asked", async () => {
    await gm.act("cleric", "Stabilise");
    await ui.submit();
    await expect(ui.prompt).toHaveAccessibleName("For the player of Wizard");
    await gm.load(4);
    await ui.answer("Spend a d6");
    await expect(ui.lastCard).toContainText("Healer's kit: 9 uses left");
    await expect(gm.token("wizard")).toHaveAccessibleName("Wizard, HP 6/14, Prone");
  });

  await test.step("6. a save against fear offers Resolve, with its cost in XP", async () => {
    await gm.act("barbarian", "Save against fear");
    await expect(ui.field("boon")).toContainText("3: advantageXP bonus 90% → 60%");
    await expect(ui.field("boon")).toContainText("9: succeedXP bonus 90% → 0%");
    await ui.set("boon", "3: advantage");
    await gm.load(3, 18);
    await ui.submit();
    await expect(ui.lastCard).toContainText("Resolve 9 → 6");
    await expect(ui.lastCard).toContainText("Success against DC 15");
  });

  await test.step("7. the wizard retreats a round later, and no turn is skipped", async () => {
    await gm.play("wizard", "Conditions", { conditions: "Concentrating" });
    await gm.menu("wizard");
    await expect(ui.item("Retreat")).toHaveClass(/unavailable/);
    await expect(ui.item("Retreat")).toContainText("Enemy within 5 ft");
    await page.keyboard.press("Escape");
    await gm.place("sentry", [2, 11]);
    for (let turns = 0; turns < 18; turns++) await gm.run("Next turn"); // Two are dead.
    await expect(ui.tracker).toContainText("Round 2");
    await expect(turn).toContainText("Wizard");
    await gm.act("wizard", "Retreat");
    await ui.submit();
    await expect(ui.lastCard).toContainText("Concentration ends");
    await expect(gm.token("wizard")).toHaveCount(0);
    await expect(ui.tracker).not.toContainText("Wizard");
    await expect(turn).toContainText("Sentry");
  });

  await test.step("8. a lock and a forge refuse the untrained and the unequipped", async () => {
    await gm.act("barbarian", "Tool or trade check");
    await ui.set("tool", "Thieves' tools");
    await expect(ui.form).toContainText("No proficiency: Thieves' tools");
    await ui.form.getByRole("button", { name: "Allow anyway" }).click();
    await expect(ui.lastCard).toContainText("The GM allowed it despite: No proficiency");
    await gm.menu("fighter");
    await expect(ui.item("Tool or trade check")).toContainText("Needs a workshop: Smith's tools");
    await page.keyboard.press("Escape");
  });

  await test.step("9. XP and a milestone are previewed, with one Apply each", async () => {
    await gm.act(null, "Award XP");
    await ui.set("amount", "1,200");
    await expect(ui.form.locator("tbody tr")).toHaveCount(6);
    await expect(ui.form.getByRole("row", { name: "Barbarian" })).toContainText("6 (+60%)320920");
    await gm.token("ranger").click();
    expect(await gm.countClicks(ui.submit)).toBe(1);
    await expect(ui.lastCard).toContainText("Wizard: 240 + 10% = 264 XP");

    await gm.act(null, "Milestone");
    const row = ui.form.getByRole("row", { name: "Ranger" });
    await expect(row).toContainText("600/900 → 1,800/2,700");
    expect(await gm.countClicks(ui.submit)).toBe(1);
    expect(await gm.sheet("ranger")).toMatchObject({ level: 3, xp: 1800 });
  });

  await test.step("10. Undo, card by card, restores everything", async () => {
    const undoing = async (count) => {
      const undos = ui.cards.getByRole("button", { name: "Undo" });
      for (let left = await undos.count(); count > 0; count--) {
        await undos.last().click();
        await expect(undos).toHaveCount(--left);
      }
    };
    await undoing(4);
    await gm.expectAt("wizard", [0, 8]);
    await expect(gm.token("wizard")).toHaveAccessibleName(/Concentrating/);
    await expect(turn).toContainText("Wizard");
    await undoing(8);
    await expect(ui.marks("pin")).toHaveCount(0);

    // What is left was done by hand, with no card: the sentry's place, and passing turns.
    const after = standing(await gm.exported());
    const expected = structuredClone(before);
    const token = (id) => expected.tokens.find((each) => each.id === id);
    // Between encounters a character keeps only lasting statuses; the token is still prone.
    expected.characters.find(({ name }) => name === "Wizard").statuses = ["unconscious"];
    Object.assign(token("sentry"), { x: 2, y: 11 });
    Object.assign(expected.combat, { round: 2, current: "wizard" });
    expect(after).toEqual(expected);
  });
});
