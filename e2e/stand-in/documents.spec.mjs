import { dnd5e, expect, mta, token } from "./index.mjs";
import { heard, record, test } from "./probe.mjs";

const hero = dnd5e.character("Hero", { owner: "player", hp: 0, maxHp: 9, items: [dnd5e.shield()] });
const orc = dnd5e.npc("Orc");
const camp = { actors: [hero, orc], scene: { tokens: [token(hero, [2, 2]), token(orc, [5, 2])] } };

test("a fight starts from the HUD and the tracker, and a new turn clears the history", async ({
  foundry,
}) => {
  const world = await foundry(camp);
  const [gm, player] = [await world.join("gm"), await world.join("player")];
  await gm.select("Hero", "Orc");
  await (await gm.openHud("Orc")).getByLabel("Toggle Combat State").click();
  // Until they have rolled, combatants stand in the order of their random ids.
  await expect(gm.page.locator(".combatant")).toHaveCount(2);
  const names = await gm.page.locator(".combatant .name").allTextContents();
  await gm.loadDice(names.map((name) => ({ Hero: 15, Orc: 4 })[name]));
  await gm.page.getByRole("button", { name: "Roll All" }).click();
  await expect(player.page.locator(".combatant")).toHaveText(["Hero15", "Orc4"]);
  await gm.page.getByRole("button", { name: "Begin Combat" }).click();
  await expect(player.page.locator(".combatant.active")).toContainText("Hero");
  await player.drag("Hero", [2, 4]);
  const history = () =>
    player.evaluate(() => canvas.scene.tokens.getName("Hero").movementHistory.length);
  await player.page.getByRole("button", { name: "End Turn" }).click();
  await expect(gm.page.locator(".combatant.active")).toContainText("Orc");
  expect(await history()).toBe(3);
  await gm.page.getByRole("button", { name: "Next Turn" }).click();
  await expect.poll(history).toBe(0);
});

test("a deleted token leaves the fight, and comes back with its id and wounds", async ({
  foundry,
}) => {
  const gm = await (
    await foundry({ ...camp, shape: "v14", combat: { Hero: 2, Orc: 1 } })
  ).join("gm");
  await gm.target("Orc");
  const saved = await gm.evaluate(async () => {
    const leaver = canvas.scene.tokens.getName("Orc");
    await leaver.actor.applyDamage(3);
    await leaver.actor.toggleStatusEffect("stunned", { active: true });
    return (await leaver.delete()).toObject();
  });
  await expect(gm.page.locator(".combatant")).toHaveCount(1);
  await expect(gm.token("Orc")).toHaveCount(0);
  const back = await gm.evaluate(async (data) => {
    const [{ id, actor }] = await canvas.scene.createEmbeddedDocuments("Token", [data], {
      keepId: true,
    });
    return [id, actor.system.attributes.hp.value, [...actor.statuses], game.user.targets.size];
  }, saved);
  expect(back).toEqual([saved._id, 7, ["stunned", "incapacitated"], 0]);
  await expect(gm.token("Orc")).toBeVisible();
});

test("death and concentration saves are saving throws too", async ({ foundry }) => {
  const player = await (await foundry(camp)).join("player");
  await record(
    player,
    "dnd5e.preRollDeathSave",
    "dnd5e.preRollConcentration",
    "dnd5e.preRollSavingThrow",
  );
  await player.loadDice(1, 12);
  const found = await player.evaluate(async () => {
    const actor = game.user.character;
    await actor.rollDeathSave({}, { configure: false });
    const [roll] = await actor.rollConcentration({}, { configure: false }, { create: false });
    return [actor.system.attributes.death.failure, roll.isSuccess, game.messages.size];
  });
  expect(found).toEqual([2, true, 1]);
  expect(await heard(player)).toEqual(
    ["DeathSave", "SavingThrow", "Concentration", "SavingThrow"].map(
      (name) => `dnd5e.preRoll${name}`,
    ),
  );
});

test("a settings menu opens a module's own application; old names are noted", async ({
  foundry,
}) => {
  const mina = mta.vampire("Mina", {
    splat: "vampire",
    celerity: 2,
    items: [mta.firearm("Pistol")],
  });
  const world = await foundry({
    shape: "v14",
    system: "vampire-the-requiem-2e",
    actors: [mina],
    modules: ["midi-qol"],
  });
  const gm = await world.join("gm");
  await gm.evaluate(() => {
    class Report extends globalThis.foundry.applications.api.ApplicationV2 {
      static DEFAULT_OPTIONS = { id: "report", window: { title: "Report" } };
      async _renderHTML() {
        const { system, items } = game.actors.getName("Mina");
        return [
          system.disciplines_common.celerity.final,
          items.contents[0].system.damageType,
          game.modules.get("midi-qol").active,
        ];
      }
      _replaceHTML(result, content) {
        content.textContent = result.join(" ");
      }
    }
    game.settings.registerMenu("probe", "report", { name: "Check", label: "Run", type: Report });
    game.settings.get("core", "rollMode");
  });
  await (await gm.openSettings()).locator('[data-key="probe.report"]').click();
  await expect(gm.page.locator("#report .window-content")).toHaveText("2 lethal true");
  expect(world.deprecations).toEqual(["gm: deprecated: core.rollMode"]);
});
