import { roll } from "../../vtt-module/table/dice.mjs";
import { expect, test } from "./fixture.mjs";

test("the ready skirmish plays with a mouse", async ({ gm, page }) => {
  const { ui } = gm;

  await test.step("a first visit explains itself, and the public calls answer", async () => {
    await expect(page.getByRole("region", { name: "Welcome" })).toContainText("Drag the Fighter");
    const path = [
      [0, 0],
      [3, 3],
    ];
    const measured = await page.evaluate((path) => pyrules.call("grid.measure", { path }), path);
    expect(measured).toMatchObject({ distance: 20, diagonals: 3 });
  });

  await test.step("three diagonals are 20 ft, and end opposite her ally", async () => {
    await expect(ui.marks("badge")).toHaveCount(0);
    await gm.carry("fighter", [7, 5]);
    await expect(gm.ruler.locator("b")).toHaveText("20 ft");
    await expect(page.locator('[data-hint="7,5"]')).toBeVisible();
    await expect(page.locator(".reach")).toBeVisible();
    await page.mouse.up();
    await gm.expectAt("fighter", [7, 5]);
    await expect(ui.marks("badge")).toHaveAttribute("data-of", "orc");
    await expect(ui.marks("link")).toHaveAccessibleName(/Orc is flanked by .*Fighter/);
    await expect(ui.marks("caption")).toHaveAccessibleName("20 ft used · 10 ft left");
  });

  await test.step("she attacks the orc with advantage, as the welcome says", async () => {
    await gm.menu("fighter");
    await ui.menu.getByRole("menuitem", { name: "Attack" }).click();
    await gm.load(2, 3);
    await gm.token("orc").click();
    await expect(ui.lastCard).toContainText("advantage");
    await page.keyboard.press("Control+z");
    await gm.run("Next turn");
  });

  await test.step("the rogue must go round the orc until he has tumbled", async () => {
    await gm.carry("rogue", [8, 4]);
    await expect(gm.ruler.locator("b")).not.toHaveText("20 ft");
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await gm.expectAt("rogue", [8, 7]);

    await gm.act("rogue", "Tumble");
    await expect(ui.form).toContainText("Chance of success");
    await gm.load(12, 9);
    await gm.token("orc").click();
    await expect(ui.cards).toHaveCount(1);
    await expect(ui.lastCard).toContainText("Rogue, Acrobatics: 12 + 7 = 19");
    await expect(ui.lastCard).toContainText("Orc, Acrobatics: 9 + 1 = 10");
    await expect(ui.lastCard).toContainText("Rogue may cross the space of Orc");

    await gm.carry("rogue", [8, 4]);
    await expect(gm.ruler.locator("b")).toHaveText("20 ft");
    await page.mouse.up();
    await gm.expectAt("rogue", [8, 4]);
  });

  await test.step("a waypoint bends the ruler", async () => {
    await gm.carry("ranger", [2, 3]);
    await page.keyboard.press("Space");
    await page.mouse.move(...(await gm.cell([4, 3])));
    await expect(gm.ruler.locator("b")).toHaveText("20 ft");
    await page.mouse.up();
    await gm.expectAt("ranger", [4, 3]);
  });

  await test.step("a refused move says why, and the GM may allow it", async () => {
    await gm.drag("barbarian", [10, 6]);
    await expect(ui.prompt).toContainText("Chief");
    await ui.answer("Cancel");
    await gm.expectAt("barbarian", [9, 5]);
    await gm.place("barbarian", [14, 2]);
  });

  await test.step("each action is one step back, and one step forward", async () => {
    for (let moves = 0; moves < 3; moves++) await page.keyboard.press("Control+z");
    await gm.expectAt("rogue", [8, 7]);
    await expect(ui.cards).toHaveCount(1);
    await page.getByRole("button", { name: "Step back" }).click();
    await expect(ui.cards).toHaveCount(0);
    await page.getByRole("button", { name: "Step forward" }).click();
    await expect(ui.cards).toHaveCount(1);
  });

  await test.step("it is all there after a reload, without the welcome", async () => {
    await page.getByRole("button", { name: "Got it" }).click();
    await gm.reload();
    await gm.expectAt("fighter", [7, 5]);
    await expect(ui.lastCard).toContainText("Rogue may cross");
    await expect(page.getByRole("region", { name: "Welcome" })).toBeHidden();
  });
});

test("a reach weapon flanks from afar once the GM switches that on", async ({ gm }) => {
  const campaign = await gm.exported();
  const { sheet } = campaign.characters.find(({ name }) => name === "Fighter");
  sheet.items.find(({ kind, equipped }) => kind === "weapon" && equipped).reach = 10;
  await gm.importCampaign(campaign);
  await gm.place("fighter", [6, 5]);
  await expect(gm.ui.marks("link")).toHaveCount(0);
  await gm.page.locator('[data-menu="rules"]').click();
  await gm.ui.menu.getByRole("menuitem").first().click();
  await gm.ui.set("flanking_reach", true, gm.ui.panel);
  await gm.ui.panel.getByRole("button", { name: "Save", exact: true }).click();
  await expect(gm.ui.marks("link")).toHaveAccessibleName(/Orc is flanked by .*Fighter/);
});

test("the tokens are on the page by the time that it is ready", async ({ newcomer, page }) => {
  await page.goto(newcomer.address);
  const found = () => pyrules.ready.then(() => !!document.querySelector("[data-token=fighter]"));
  expect(await page.evaluate(found)).toBe(true);
});

test("the map shows while Python is slow to start, and says so if it fails", async ({
  newcomer,
  page,
}) => {
  let resolve;
  const lookedAt = new Promise((done) => (resolve = done));
  await page.route("**/runtime/pyodide.mjs", async (route) => {
    await lookedAt;
    await route.fulfill({ status: 404 });
  });
  await page.goto(newcomer.address);
  await expect(newcomer.token("fighter")).toBeVisible();
  await expect(newcomer.banners).toContainText("The rules are starting");
  resolve();
  await expect(newcomer.banners).toContainText("The rules are off, because Python did not start");
  await expect(page.evaluate(() => pyrules.ready)).rejects.toThrow("pyodide.mjs");
});

test("a random number that would favour the low faces is drawn again", () => {
  const lastFair = 2 ** 32 - (2 ** 32 % 20) - 1;
  const numbers = [lastFair + 1, 2 ** 32 - 1, lastFair, 0];
  crypto.getRandomValues = (array) => array.fill(numbers.shift());
  try {
    expect(roll(2, 20)).toEqual([20, 1]);
  } finally {
    delete crypto.getRandomValues;
  }
});
