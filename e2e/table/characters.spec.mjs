import { expect, sample, test } from "./fixture.mjs";
import { openWith } from "./stored.mjs";

const EDIT = "Name, side, size, height…";
const namesIn = ({ characters }) => characters.map(({ name }) => name);
const tokenNamed = ({ tokens }, name) => tokens.find((token) => token.name === name);

test("the last release's characters get one name and one state", async ({ newcomer: gm }) => {
  async function check() {
    await expect(gm.token(await gm.idOf("Ярослава"))).toBeVisible();
    const { encounters } = await gm.exported();
    for (const encounter of encounters.filter(({ game }) => game === "dnd5e")) {
      expect(tokenNamed(encounter, "Wizard").statuses).toContain("dead");
      expect(tokenNamed(encounter, "Ярослава")).toBeDefined();
    }
  }
  await openWith(gm, sample("store-1-two-states.json"));
  await check();
  await gm.reload();
  await check();
  await gm.importCampaign(sample("campaign-1-two-states.json"));
  await check();
});

test("a character is one and the same in every encounter", async ({ gm, page }) => {
  const { ui } = gm;
  await gm.place("fighter", [5, 8]);
  const heroes = namesIn(await gm.exported());

  await test.step("a new encounter takes its game's scale, and only those ticked", async () => {
    await gm.choose("encounter", "New encounter");
    await ui.set("game", /Darkness|nWoD/, gm.dialog);
    await gm.fill({ name: "Elysium" });
    expect(await gm.encounter()).toMatchObject({ grid: { distance: 1, units: "yd" }, tokens: [] });
    await gm.switchTo("skirmish");
    await gm.choose("encounter", "New encounter");
    await gm.fill({ name: "The road", with_characters: "Fighter" });
    await expect(page.locator("[data-token]")).toHaveCount(1);
  });

  const fighter = await gm.idOf("Fighter");
  await test.step("a new name and size reach the other encounter", async () => {
    await gm.act(fighter, EDIT);
    await gm.fill({ name: "Borya", width: 2 });
    expect((await gm.sheet(fighter)).size).toBe("large");
    await gm.act(fighter, "Sheet…");
    await gm.fill({ size: "Huge" }, ui.panel);
    await expect(ui.panel).toBeHidden();
    await gm.reload();
    await gm.switchTo("skirmish");
    await expect(gm.token("fighter")).toHaveAccessibleName(/^Borya/);
    expect(tokenNamed(await gm.encounter(), "Borya").width).toBe(3);
  });

  await test.step("reticking, and reopening the ready scene, double nobody", async () => {
    for (const carries_over of [false, true]) {
      await gm.act("rogue", EDIT);
      await gm.fill({ carries_over });
    }
    await gm.choose("encounter", "Delete the encounter");
    await ui.answer("Delete the encounter");
    await expect(gm.token("rogue")).toHaveCount(0);
    await gm.switchTo("skirmish");
    await expect(gm.token("fighter")).toHaveAccessibleName(/^Borya/);
    expect(namesIn(await gm.exported())).toEqual(heroes.with(0, "Borya"));
  });
});

test("a vampire in torpor does not arrive awake", async ({ gm, page }) => {
  const campaign = sample("campaign-1.json");
  const vampire = campaign.characters.find(({ game }) => game === "nwod");
  vampire.sheet.wounds.lethal = 9;
  await gm.importCampaign({ ...campaign, current: "skirmish" });
  await gm.choose("encounter", "New encounter");
  await gm.ui.set("game", /Darkness|nWoD/, gm.dialog);
  await gm.fill({ with_characters: "Vampire" });
  await expect(page.locator("[data-token]")).toHaveAccessibleName(/Torpor/i);
  await page.getByRole("button", { name: "Step back" }).click();
  await expect(gm.token("orc")).toBeVisible();
});
