import { expect, test } from "./fixture.mjs";

test("an open sheet saves only its user's changes, onto its own creature", async ({ gm, page }) => {
  const { ui } = gm;
  await gm.act("orc", "Sheet…");
  const items = ui.field("items", ui.panel);
  await items.getByRole("button", { name: "Add", exact: true }).click();
  await page.keyboard.type("Ropes");
  await page.keyboard.press("Backspace");

  await gm.choose("encounter", "Make a copy");
  await expect(page).toHaveTitle(/ 2 · pyrules/);
  await gm.fill({ ac: 19 }, ui.panel);
  await expect(ui.panel).toBeHidden();
  const orcs = (await gm.exported()).encounters.map(({ tokens }) => {
    const { ac, items } = tokens.find(({ id }) => id === "orc").sheet;
    return [ac === 19, items.at(-1).name === "Rope"];
  });
  expect(orcs).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("a scene with no map is a roster, and a vampire's sheet is dots", async ({ gm, page }) => {
  const { ui } = gm;
  await gm.choose("encounter", "New encounter");
  await ui.set("game", /Darkness/, gm.dialog);
  await gm.fill({ name: "Elysium", no_map: true });
  await expect(page.locator(".map")).toHaveCount(0);
  for (let n = 0; n < 2; n++) {
    await page.getByRole("button", { name: "Add someone" }).click();
    await ui.choose("Vampire");
    await expect(page.locator("[data-token]")).toHaveCount(n + 1);
  }
  const [first, second] = await page.locator("[data-token]").all();

  await first.click();
  await ui.choose("Sheet…");
  const dots = (name, within = ui.panel) => within.getByRole("slider", { name, exact: true });
  await expect(ui.field("attributes", ui.panel).locator("h3")).toHaveCount(3);
  await dots("Strength").locator("i").nth(4).click();
  await dots("Brawl").press("1");
  const disciplines = ui.field("disciplines", ui.panel);
  await disciplines.getByRole("button", { name: "Add" }).click();
  await page.keyboard.type("Majesty");
  await disciplines.getByRole("slider").last().press("3");
  const items = ui.field("items", ui.panel);
  await items.getByRole("button", { name: "Add", exact: true }).click();
  const item = items.locator("details").last();
  await expect(ui.field("armor", item)).toBeHidden();
  await ui.set("kind", /^Armo/, item);
  await expect(ui.field("damage", item)).toBeHidden();
  await ui.set("armor", "4/2/-1,0", item);
  await gm.fill({ notes: "Owes the Prince a boon." }, ui.panel);
  await expect(ui.panel).toBeHidden();
  const { characters } = await gm.exported();
  const { sheet } = characters.find(({ name }) => name === "Vampire");
  expect(sheet).toMatchObject({ attributes: { strength: 5 }, skills: { brawl: 1 } });
  expect(sheet.disciplines.at(-1)).toEqual({ name: "Majesty", dots: 3 });
  expect([sheet.items.at(-1).kind, sheet.notes]).toEqual(["armor", "Owes the Prince a boon."]);

  await first.click();
  await ui.choose("Attack");
  await expect(second).toHaveAttribute("aria-pressed", "true");
  await second.click();
  await expect(ui.lastCard).toContainText("Vampire shoots at Vampire 2");
  await expect(ui.lastCard).not.toContainText("sparing");

  await page.getByRole("button", { name: "Storyteller's menu" }).click();
  await gm.ui.choose("With or without a map");
  await ui.submit();
  await expect(page.locator(".map [data-token]")).toHaveCount(2);
});
