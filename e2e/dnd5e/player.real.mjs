/** A player's turn, from a browser of their own, with actions enforced. */

import { idOf } from "../stand-in/builders/core.mjs";
import { expect, test } from "./fixture.mjs";

const GOBLIN = { legacy: "goblin", modern: "goblin-warrior" };

test("a player's turn", async ({ gmAt, srd, edition }) => {
  const gm = await gmAt({ options: { enforce_actions: true }, scene: { tokenVision: false } });
  const sword = edition === "legacy" ? "Longsword" : "Greatsword";
  const hero = { ...srd.hero("randal"), ownership: { [idOf("player")]: 3 } };
  const surge = srd.feature("action-surge");
  surge.system.uses.max = "1";
  await gm.place("Randal", hero, [4, 4], [srd.item("caltrops"), surge]);
  for (const [name, at] of Object.entries({ Snik: [5, 4], Snak: [5, 5] }))
    await gm.place(name, srd.monster(GOBLIN), at);
  await gm.update("Snik", { "system.attributes.hp.value": 1 });
  await gm.update("Randal", { "flags.pyrules.dnd5e.sheet.resolve": "10" });
  const player = await gm.join("player");
  const { ui } = player;

  await test.step("a concentration save is left alone", async () => {
    await gm.startFight("Randal", "Snik", "Snak");
    await player.withActor("Randal", (actor) => void actor.rollConcentration());
    await expect(player.rollPrompt).toBeVisible();
    await expect(player.rollPrompt.locator(".pyrules-notes")).toHaveCount(0);
    await player.rollWith([10]);
    await expect(ui.cards).toHaveCount(0);
  });

  await test.step("Resolve buys advantage in the system's prompt", async () => {
    await player.withActor("Randal", (actor) => void actor.rollSavingThrow({ ability: "wis" }));
    await player.loadDice(4, 17);
    await player.rollPrompt.getByRole("button", { name: "3: advantage" }).click();
    await expect(ui.lastCard).toContainText("Resolve 10 → 7");
    await expect(player.cards.last()).toContainText("(Advantage)");
  });

  await test.step("a disarm takes one attack, and the scimitar is picked up", async () => {
    await player.target("Snak");
    await gm.loadDice(1);
    await player.act("Randal", "Disarm");
    await ui.set("item", "Scimitar");
    await ui.submit();
    await player.rollWith([19, 19], "advantage");
    await expect(ui.marks("pin")).toHaveAccessibleName("Scimitar");
    expect(await gm.items("Snak")).not.toHaveProperty("Scimitar");
    await player.act("Randal", "Pick up");
    await ui.set("drop", "Scimitar");
    await expect.poll(() => gm.items("Randal")).toHaveProperty("Scimitar");
  });

  await test.step("damage from a message's context menu cleaves", async () => {
    await player.aim("Randal", sword, "Snik");
    await player.rollWith([18]);
    await player.pressDamage();
    await player.rollWith([2, 1].slice(0, edition === "legacy" ? 1 : 2));
    await gm.select("Snik");
    await gm.cards.last().click({ button: "right", position: { x: 5, y: 5 } });
    await gm.evaluate(() => void game.messages.contents.at(-1).applyChatCardDamage(null, 1));
    await expect(ui.lastCard).toContainText(/Pass \d to Snak/);
  });

  await test.step("a second action waits for the GM, until Action Surge", async () => {
    await gm.quiet();
    expect(await player.use("Randal", "Caltrops")).toBe(false);
    await ui.answer("Ask the GM");
    await expect(gm.ui.prompt).toContainText("Randal asks for Caltrops");
    await gm.ui.answer("Refuse");
    expect(await player.use("Randal", "Action Surge")).toBe(true);
    await gm.quiet();
    expect(await player.use("Randal", "Caltrops")).toBe(true);
  });
  await expect(gm.notifications).toHaveText([]);
});
