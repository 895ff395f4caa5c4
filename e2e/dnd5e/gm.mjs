/** What the GM does with the real system. Its sheets are not drawn, so a click on one is a call. */

import { expect } from "@playwright/test";

/** Runs in the page: imports an actor as from a compendium, and puts its token on the map. */
export async function placeActor({ json, name, at: [column, row], side }) {
  const actor = await CONFIG.Actor.documentClass.create({ ...JSON.parse(json), name });
  const { sceneX, sceneY, size } = canvas.dimensions;
  const { width, height } = actor.prototypeToken;
  const isHero = actor.type === "character";
  const place = { x: sceneX + column * size, y: sceneY + row * size, width, height };
  const stance = {
    actorLink: isHero || side !== undefined,
    disposition: side ?? (isHero ? 1 : -1),
  };
  await canvas.scene.createEmbeddedDocuments("Token", [
    { name, actorId: actor.id, ...place, ...stance },
  ]);
}

export function withSystem(gm, world) {
  gm.page.setDefaultTimeout(10_000);
  const drag = gm.drag.bind(gm);
  /** Calls a function in the page with a token's actor. */
  const withActor = (name, script, argument) =>
    gm.evaluate(
      `(${script})(canvas.scene.tokens.getName(${JSON.stringify(name)}).actor, ${JSON.stringify(argument)})`,
    );

  return Object.assign(gm, {
    world,
    withActor,

    /** An open HUD may lie over the token. */
    async drag(name, ...cells) {
      await gm.evaluate(() => void canvas.tokens.hud.close());
      await drag(name, ...cells);
    },

    /** The key for it would let go of a token that is targeted already. */
    target: (name) =>
      gm.evaluate((it) => canvas.scene.tokens.getName(it).object.setTarget(true), name),

    /** `items` are added to those that it has. */
    place(name, data, at, items = []) {
      const json = JSON.stringify({ ...data, items: [...data.items, ...items] });
      return gm.evaluate(placeActor, { json, name, at });
    },

    /** Begins a fight with these tokens, in this order. */
    startFight: (...names) =>
      gm.evaluate(async (order) => {
        const combatants = order.map((name, n) => {
          const { id: tokenId, actorId } = canvas.scene.tokens.getName(name);
          return { tokenId, actorId, sceneId: canvas.scene.id, initiative: 20 - n };
        });
        const fight = { scene: canvas.scene.id, active: true, round: 1, turn: 0, combatants };
        await CONFIG.Combat.documentClass.create(fight);
      }, names),

    /** Passes turns until it is this token's. */
    turnOf: (name) =>
      gm.evaluate(async (wanted) => {
        const { combat } = game;
        const turn = combat.turns.findIndex(({ token }) => token.name === wanted);
        await combat.update({ turn, round: combat.round + (turn <= combat.turn ? 1 : 0) });
      }, name),

    update: (name, changes) =>
      withActor(name, async (actor, fields) => void (await actor.update(fields)), changes),

    /** Uses an item's first activity, or its first of a type. True unless it was stopped. */
    use: (name, item, type) =>
      withActor(
        name,
        async (actor, wanted) => {
          const { activities } = actor.items.getName(wanted.item).system;
          const activity = activities.find((each) => each.type === (wanted.type ?? each.type));
          const usage = { create: { measuredTemplate: false } };
          return Boolean(await activity.use(usage, { configure: false }));
        },
        { item, type },
      ),

    setRules: (options) =>
      gm.evaluate(async (dnd5e) => {
        const rules = game.settings.get("pyrules", "rules");
        await game.settings.set("pyrules", "rules", { ...rules, dnd5e });
      }, options),

    /** Uses a weapon on a target, which leaves the system's prompt open. */
    async aim(name, weapon, target) {
      await gm.target(target);
      expect(await gm.use(name, weapon, "attack"), `${name} may use its ${weapon}`).toBe(true);
      await expect(gm.rollPrompt).toBeVisible();
    },

    /** Presses a button of the system's prompt, and waits for all that follows from the roll. */
    async rollWith(faces, action = "normal") {
      const messages = world.data.messages.length;
      await gm.loadDice(faces);
      await gm.rollPrompt.locator(`[data-action="${action}"]`).click();
      await expect.poll(() => world.data.messages.length).toBeGreaterThan(messages);
      await gm.quiet();
    },

    /** Waits until the world has stopped changing. */
    async quiet() {
      for (let before; before !== JSON.stringify(world.data);) {
        before = JSON.stringify(world.data);
        await gm.page.waitForTimeout(150);
        await world.settle();
      }
    },

    /** The text of a token's menu, which is closed again. */
    async menuOf(name) {
      const text = await (await gm.openMenu(name)).textContent();
      await gm.page.keyboard.press("Escape");
      await gm.evaluate(() => void canvas.tokens.hud.close());
      return text;
    },

    /** The system's verdict on the target of the latest attack. */
    verdict: gm.page.locator(".targets-tray").last().locator("li.target"),

    /** Presses Damage on the latest of the system's cards that has it. */
    pressDamage: () => gm.page.locator('#chat [data-action="rollDamage"]').last().click(),

    /** Presses Apply in the system's latest damage tray, which its own chat log would open. */
    async applyDamage() {
      const tray = gm.page.locator("damage-application").last();
      await tray.evaluate((element) => Object.assign(element, { open: true, visible: true }) && 0);
      await tray.locator("li.target").first().waitFor({ state: "attached" });
      await tray.locator(".apply-damage").click();
      await gm.quiet();
    },

    hp: (name) => gm.read(name, "actor.system.attributes.hp.value"),

    /** A value of the sheet that the rules are given. */
    seen: (name, key) =>
      withActor(
        name,
        async (actor, wanted) => {
          const { sheetOf } = await import("/vtt/modules/pyrules/foundry/main.mjs");
          return sheetOf(actor)[wanted];
        },
        key,
      ),

    /** If the GM is asked about what has changed since, that is changed too. */
    async undo(card = gm.ui.lastCard) {
      const buttons = gm.ui.cards.getByRole("button", { name: "Undo" });
      const goAhead = gm.ui.prompt.getByRole("button", { name: /^Undo(, and change it)?$/ });
      // A card is stored after its effects, so the caller may have seen those first.
      await gm.quiet();
      const before = await buttons.count();
      await gm.press("Undo", card);
      await expect(async () => {
        if (await goAhead.isVisible()) await goAhead.click();
        expect(await buttons.count()).toBeLessThan(before);
      }).toPass({ timeout: 10_000 });
      await gm.quiet();
    },
  });
}
