import { expect, sample, test } from "./fixture.mjs";

test("a card can be edited, undone with care, and traced to its rule", async ({ gm, page }) => {
  const { ui } = gm;

  await test.step("an edit keeps the die, and works the rest out again", async () => {
    await gm.load(7);
    await gm.play("barbarian", "Attack", { target: "Orc" });
    await expect(ui.lastCard).toContainText("Misses Orc");
    await gm.press("Edit");
    await ui.more();
    await ui.set("modifier", "+2");
    await gm.load(5);
    await ui.submit();
    await expect(ui.lastCard).toContainText(/edited.*14 against AC 14.*Hits Orc/);
    await expect(gm.token("orc")).toHaveAccessibleName(/HP 7\/15/);
    await expect(ui.cards).toHaveCount(1);
  });

  await test.step("a total that was typed since stands, and the undo says so first", async () => {
    await gm.act("orc", "Sheet…");
    await gm.fill({ hp: 4 }, ui.panel);
    await gm.press("Undo");
    await expect(ui.prompt).toContainText("Orc: HP stays at 4");
    await page.keyboard.press("Enter");
    await expect(ui.lastCard).toContainText("undone");
    expect(await gm.sheet("orc")).toMatchObject({ hp: 4 });
  });

  await test.step("a step's link opens the page of house rules at that rule", async () => {
    await gm.play("barbarian", "Save against fear");
    await ui.lastCard.getByRole("button", { name: "Rule: Resolve" }).first().click();
    await expect(ui.panel.locator('[data-rule="D15"] h2')).toBeInViewport();
    await expect(ui.panel.locator('[data-rule="D2"] h2')).not.toBeInViewport();
    await page.keyboard.press("Escape");
  });

  await test.step("a rule that is switched off leaves the ruler, the menu and the page", async () => {
    await gm.choose("rules", "Switches");
    for (const rule of ["D1", "D4"])
      await ui.panel.locator(`[data-rule="${rule}"]`).getByRole("switch").uncheck();
    await ui.panel.getByLabel("The GM's own rulings").fill("Potions are a bonus action.");
    await ui.panel.getByRole("button", { name: "Page for the players" }).click();
    await expect(ui.panel).toContainText("Potions are a bonus action.");
    await expect(ui.panel.locator('[data-rule="D4"]')).toHaveCount(0);

    await page.emulateMedia({ media: "print" });
    await expect(gm.token("orc")).toBeHidden();
    await expect(ui.panel.locator('[data-rule="D2"]')).toHaveCSS("color", "rgb(0, 0, 0)");
    const isWhole = (body) => body.scrollHeight <= body.clientHeight;
    expect(await ui.panel.locator(".pyrules-body").evaluate(isWhole)).toBe(true);
    await page.emulateMedia({ media: "screen" });

    await gm.reload();
    await gm.carry("fighter", [7, 5]);
    await expect(gm.ruler.locator("b")).toHaveText("15 ft");
    await page.mouse.up();
    await gm.menu("rogue");
    await expect(ui.item("Overrun")).toBeAttached();
    await expect(ui.item("Tumble")).toHaveCount(0);
    await page.keyboard.press("Escape");
  });

  await test.step("an action left waiting does not end in another encounter", async () => {
    await page.getByLabel("Real dice").check();
    await gm.play("rogue", "Save against fear");
    await expect(ui.prompt).toBeVisible();
    await gm.choose("encounter", "Make a copy");
    await expect(ui.prompt).toBeHidden();
    expect((await gm.encounter()).cards).toEqual([]);
  });
});

test("cards are undone in any order, and lose no roll", async ({ gm, page }) => {
  const { ui } = gm;
  const press = (card, name) => card.getByRole("button", { name }).click();

  await test.step("the hit before a kill", async () => {
    for (const damage of [6, 5]) {
      await gm.load(15, damage);
      await gm.play("barbarian", "Attack", { target: "Orc" });
    }
    await expect(gm.token("orc")).toHaveAccessibleName(/HP 0\/15.*Dead/);
    await press(ui.cards.first(), "Undo");
    await expect(ui.prompt).toContainText(/Orc: HP 0 → 7.*Orc: alive/);
    await ui.answer("Undo");
    await expect(gm.token("orc")).toHaveAccessibleName(/HP 7\/15/);
    await expect(gm.token("orc")).not.toHaveAccessibleName(/Dead/);
    await expect(ui.lastCard).toContainText("6 → 0");
    await expect(page.locator(".pyrules-correction")).toContainText(/Undone: Attack.*HP 0 → 7/);
    const hidden = (entry) => entry.scrollHeight - entry.clientHeight;
    expect(await page.locator(".pyrules-correction").evaluate(hidden)).toBe(0);
  });

  await test.step("the second click of a double click undoes nothing", async () => {
    await ui.lastCard.getByRole("button", { name: "Undo" }).hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await gm.press("Note");
    await gm.fill({ label: "At the gate", prose: "The orc bars the way." }, ui.prompt);
    await expect(ui.lastCard).toContainText(/The orc bars the way.*Attack: At the gate/);
    await expect(ui.lastCard).not.toContainText("undone");
  });

  await test.step("a target that has been deleted goes unnamed", async () => {
    await page.getByLabel("Real dice").check();
    await gm.play("barbarian", "Attack", { target: "Orc" });
    await gm.act("orc", "Delete");
    await gm.typeDice(12);
    await expect(gm.toast).toContainText("That token is no longer on the map.");
  });

  await test.step("an offer says what has come of it, and a 0 is a ten", async () => {
    await gm.switchTo("night");
    await gm.play("hunter", "Attack");
    await gm.typeDice(0, 8, 8);
    await gm.typeDice(8);
    await expect(ui.lastCard).toContainText("Not applied yet");
    await expect(ui.lastCard.locator(".pyrules-die").first()).toHaveText("10");
    await gm.press("Ignore");
    await expect(ui.lastCard).toContainText(/would have taken.*Ignored, so it did not happen/);
  });

  await test.step("closing a prompt calls an edit off", async () => {
    await gm.press("Edit");
    await ui.more();
    await ui.set("modifier", "+1");
    await ui.submit();
    expect(await gm.typeDice(0)).toBe(1);
    await page.keyboard.press("Escape");
    await expect(ui.prompt).toBeHidden();
    await expect(ui.lastCard).not.toContainText("edited");
    await gm.press("Undo");
  });

  await test.step("a closed prompt leaves a new roll on its card", async () => {
    await gm.play("hunter", "Attack");
    await gm.typeDice(0, 8, 8);
    await expect(ui.prompt).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(ui.lastCard).toContainText("Waiting:");
    await gm.press("Continue");
    await gm.typeDice(3);
    await gm.press("Apply");
    await expect(ui.lastCard).toContainText("Done:");
  });
});

test("an undo reads the part of a long log that an earlier undo reached back to", async ({
  gm,
}) => {
  const { ui } = gm;
  for (const dice of [[15, 1], [15, 1], [2], [15, 2]]) {
    await gm.load(...dice);
    await gm.play("barbarian", "Attack", { target: "Orc" });
  }
  await ui.cards.first().getByRole("button", { name: "Undo" }).click();
  await ui.answer("Undo");
  await expect(gm.token("orc")).toHaveAccessibleName(/HP 6\/15/);

  const campaign = await gm.exported();
  const { cards } = campaign.encounters.find(({ id }) => id === campaign.current);
  const misses = Array.from({ length: 150 }, (_, n) => ({ ...cards[2], id: `miss${n}` }));
  cards.splice(2, 0, ...misses);
  await gm.importCampaign(campaign);
  await gm.reload();
  await gm.press("Undo");
  await expect(gm.token("orc")).toHaveAccessibleName(/HP 11\/15/);
});

test("a forged card in an imported file changes nothing", async ({ gm, page }) => {
  const { ui } = gm;
  const campaign = { ...sample("campaign-1.json"), current: "skirmish" };
  const [card] = campaign.encounters[0].cards;
  const forged = (id, play) => ({ ...card, id, plays: [{ ...card.plays[0], ...play }] });
  const resolve = { kind: "sheet", token: "ranger", key: "resolve", before: 11, after: 4 };
  const place = { kind: "place", token: "orc", after: { x: 8, y: 5, elevation: 0 } };
  const forgeries = {
    "must be at most 10": [resolve],
    "must be a finite number": [{ ...place, before: { x: "<b>", y: 0, elevation: 0 } }],
    "must be an object": [{ kind: "order", before: "mine", after: campaign.encounters[0].combat }],
  };
  const text = { key: "<img src=x onerror=alert(1)>" };
  campaign.encounters[0].cards = [
    forged("markup", { steps: [{ rule: "<i>", text, tone: '" onclick="alert(1)' }] }),
    forged("nonsense", { steps: [{ text, dice: 7 }] }),
    ...Object.values(forgeries).map((changes, n) => forged(`forged${n}`, { changes })),
  ];
  await gm.importCampaign(campaign);
  const before = await gm.exported();

  await expect(ui.cards.nth(0)).toContainText(text.key);
  await expect(ui.cards.nth(1)).toContainText("This card is damaged");
  await expect(page.locator(".log :is(img, [onclick])")).toHaveCount(0);
  for (const [n, refusal] of Object.keys(forgeries).entries()) {
    await page.locator(`[data-card="forged${n}"]`).getByRole("button", { name: "Undo" }).click();
    await expect(gm.toast).toContainText(refusal);
  }
  expect(await gm.exported()).toEqual(before);

  await gm.act("ranger", "Attack", { target: "Orc" });
  await expect(ui.form).toContainText("Chance of success");
});

test("a game is loaded only once an encounter of it is opened", async ({ newcomer: gm, page }) => {
  // The page keeps Pyodide to itself, so the loader is wrapped on its way there.
  await page.route("**/runtime/pyodide.mjs", (route) =>
    route.fulfill({
      contentType: "text/javascript",
      body: `import * as real from "./pyodide.mjs?real";
        export const loadPyodide = async (options) => (window.pyodide = await real.loadPyodide(options));`,
    }),
  );
  const games = () =>
    page.evaluate(() =>
      window.pyodide.runPython(
        "import sys; ' '.join(g for g in ('dnd5e', 'nwod') if f'pyrules.{g}' in sys.modules)",
      ),
    );
  await gm.open();
  await gm.play("rogue", "Tumble");
  await expect(gm.ui.cards).toHaveCount(1);
  expect(await games()).toBe("dnd5e");

  await gm.switchTo("night");
  await gm.reload();
  await gm.play("hunter", "Attack");
  await expect(gm.ui.cards).toHaveCount(1);
  expect(await games()).toBe("nwod");
});
