/* global ChatMessage, JournalEntry, Roll, fromUuidSync */
import { actor, dnd5e, expect, idOf, mta, token } from "./index.mjs";
import { heard, record, test } from "./probe.mjs";

const hero = dnd5e.character("Hero", { owner: "player" });
const orc = dnd5e.npc("Orc", { items: [dnd5e.greataxe()] });
const tokens = [token(hero, [2, 2]), token(orc, [5, 2]), token(orc, [5, 5], { name: "Twin" })];
const camp = { actors: [hero, orc], scene: { tokens } };

test("loads the module from its zip, under a prefix, in Foundry's order", async ({ foundry }) => {
  const gm = await (await foundry()).join("gm", { lang: "ru" });
  expect(await heard(gm)).toEqual(["init", "i18nInit", "setup", "canvasReady", "ready"]);
  expect(await gm.evaluate(() => globalThis.address)).toMatch(/\/vtt\/modules\/probe\/probe\.mjs$/);
  const texts = await gm.evaluate(() =>
    ["PROBE.Hello", "PROBE.Loud", "PROBE.None"].map((key) =>
      game.i18n.format(key, { name: "Ада" }),
    ),
  );
  expect(texts).toEqual(["Привет, Ада", "Loud", "PROBE.None"]);
  await expect(gm.page.locator("body")).toHaveCSS("--probe", "styled");
});

test("unknown members, hooks and fields are faults, even when caught", async ({ foundry }) => {
  const world = await foundry(camp);
  const gm = await world.join("gm");
  const mistakes = {
    "member game.actor": () => game.actor,
    "member Token5e.centre": () => canvas.tokens.placeables[0].centre,
    "member Actor5e.hp": () => game.actors.getName("Hero").hp,
    "member ChatMessage.make": () => ChatMessage.make,
    "member Collection.length": () => game.actors.length,
    "member CONST.GRID_TYPES.HEX": () => CONST.GRID_TYPES.HEX,
    "hook dnd5e.preRollToolCheck": () => Hooks.on("dnd5e.preRollToolCheck", () => {}),
    "hook renderChatMessage": () => Hooks.on("renderChatMessage", () => {}),
    "field Actor.system.attributes.ac.value": () =>
      game.actors.getName("Hero").update({ "system.attributes.ac.value": 3 }),
  };
  for (const [name, mistake] of Object.entries(mistakes)) {
    await expect(gm.evaluate(mistake)).rejects.toThrow(`unknown ${name}`);
  }
  expect(world.problems.splice(0)).toHaveLength(Object.keys(mistakes).length);
  expect(
    await gm.evaluate(() =>
      game.actors.contents.map(({ system, flags }) => system.luck ?? flags.probe),
    ),
  ).toEqual([undefined, undefined]);
});

test("an error in a hook is a problem, and the next listener still runs", async ({ foundry }) => {
  const world = await foundry();
  const gm = await world.join("gm");
  await gm.evaluate(() => {
    Hooks.on("canvasPan", () => JSON.parse("{"));
    Hooks.on("canvasPan", () => (globalThis.heard = ["next"]));
    canvas.pan();
  });
  expect(await heard(gm)).toEqual(["next"]);
  await expect.poll(() => world.problems).toHaveLength(1);
  expect(world.problems.pop()).toContain("JSON");
});

test("hooks are synchronous: false cancels, a promise of false does not", async ({ foundry }) => {
  const gm = await (await foundry(camp)).join("gm");
  const names = await gm.evaluate(async () => {
    const rename = async (name, listener) => {
      Hooks.once("preUpdateActor", listener);
      await game.actors.contents[0].update({ name });
      return game.actors.contents[0].name;
    };
    return [await rename("A", () => false), await rename("B", async () => false)];
  });
  expect(names).toEqual(["Hero", "B"]);
});

test("only owners write; others see it, and it survives a reload", async ({ foundry }) => {
  const world = await foundry(camp);
  const [gm, player] = [await world.join("gm"), await world.join("player")];
  const forbidden = [
    () => game.actors.getName("Orc").update({ name: "Elf" }),
    () => canvas.scene.tokens.getName("Orc").actor.toggleStatusEffect("prone"),
    () => canvas.scene.tokens.getName("Orc").update({ x: 0 }),
    () => canvas.scene.tokens.getName("Hero").delete(),
    () => canvas.scene.setFlag("probe", "a", 1),
    () => game.settings.set("probe", "loud", true),
    () => ChatMessage.create({ author: game.users.activeGM.id }),
    () => JournalEntry.create({ name: "Notes" }),
  ];
  for (const write of forbidden)
    await expect(player.evaluate(write)).rejects.toThrow("lacks permission");
  await record(gm, "preUpdateActor", "updateActor");
  await player.evaluate(async () => void (await game.user.character.update({ name: "Ada" })));
  await world.settle();
  expect(await heard(gm)).toEqual(["updateActor"]);
  await player.reload();
  expect(await player.evaluate(() => game.user.character.name)).toBe("Ada");
});

for (const shape of ["v13", "v14"]) {
  test(`${shape}: flags merge and expand; an unlinked token has its own actor`, async ({
    foundry,
  }) => {
    const gm = await (await foundry({ ...camp, shape })).join("gm");
    const found = await gm.evaluate(async () => {
      const { scene } = canvas;
      await scene.setFlag("probe", "state", { old: 1, gone: 2, list: [1, 2] });
      await scene.setFlag("probe", "state", { "Actor.a": 3, list: [3] });
      await scene.unsetFlag("probe", "state.gone");
      const [first, twin] = ["Orc", "Twin"].map((name) => scene.tokens.getName(name));
      const [axe] = await first.actor.deleteEmbeddedDocuments("Item", [
        ...first.actor.items.keys(),
      ]);
      await first.actor.applyDamage(4);
      await first.baseActor.update({ "system.attributes.ac.flat": 13 });
      const brief = ({ actor: { system, items } }) => [
        system.attributes.hp.value,
        system.attributes.ac.value,
        items.size,
      ];
      const actors = [brief(first), brief(twin)];
      await first.actor.createEmbeddedDocuments("Item", [axe.toObject()], { keepId: true });
      return {
        flag: scene.getFlag("probe", "state"),
        actors,
        axe: fromUuidSync(axe.uuid).name,
        depth: first.depth,
      };
    });
    expect(found).toEqual({
      flag: { old: 1, list: [3], Actor: { a: 3 } },
      actors: [
        [6, 13, 0],
        [10, 13, 1],
      ],
      axe: "Greataxe",
      depth: shape === "v14" ? 1 : undefined,
    });
  });
}

test("sockets name the sender and are not echoed; the active GM is handed on", async ({
  foundry,
}) => {
  const world = await foundry();
  const clients = [await world.join("gm"), await world.join("gm2"), await world.join("player")];
  const [gm, gm2, player] = clients;
  for (const client of clients) {
    await record(client, "userConnected");
    await client.evaluate(() =>
      game.socket.on("module.probe", (...args) => globalThis.heard.push(args)),
    );
  }
  await player.evaluate(() => game.socket.emit("module.probe", { n: 1 }));
  await world.settle();
  expect(await Promise.all(clients.map(heard))).toEqual([
    [[{ n: 1 }, idOf("player")]],
    [[{ n: 1 }, idOf("player")]],
    [],
  ]);
  const activeGM = () => player.evaluate(() => game.users.activeGM?.name ?? null);
  expect(await activeGM()).toBe("gm");
  await gm.leave();
  await expect.poll(activeGM).toBe("gm2");
  await gm2.leave();
  await expect.poll(activeGM).toBe(null);
  expect(await heard(player)).toEqual(["userConnected", "userConnected"]);
});

test("the turn is an index, which a deletion does not correct", async ({ foundry }) => {
  const gm = await (await foundry({ ...camp, combat: { Twin: 5, Hero: 20, Orc: 10 } })).join("gm");
  await record(gm, "combatTurn", "combatTurnChange");
  await gm.page.getByRole("button", { name: "Next Turn" }).click();
  await expect(gm.page.locator(".combatant.active")).toContainText("Orc");
  expect(await heard(gm)).toEqual(["combatTurn", "combatTurnChange"]);
  await gm.evaluate(async () => void (await game.combat.turns[0].delete()));
  await expect(gm.page.locator(".combatant.active")).toContainText("Twin");
});

test("chat redraws on update and keeps whispers; settings and dialogs work by mouse", async ({
  foundry,
}) => {
  const world = await foundry();
  const [gm, player] = [await world.join("gm"), await world.join("player")];
  await gm.evaluate(async () => {
    await ChatMessage.create({
      content: "secret",
      whisper: ChatMessage.getWhisperRecipients("GM"),
    });
    await (await ChatMessage.create({ content: "first" })).update({ content: "second" });
    const entry = await JournalEntry.create({
      name: "Rules",
      pages: [{ name: "One", text: { content: "<p>Flank</p>" } }],
    });
    await entry.sheet.render({ force: true });
  });
  await expect(gm.page.locator(".journal-page-content")).toHaveText("Flank");
  await expect(gm.cards).toHaveText([/secret/, /second/]);
  await expect(player.cards).toHaveText([/second/]);
  await record(player);
  const settings = await gm.openSettings();
  await settings.getByLabel("Loud").check();
  await settings.getByRole("button", { name: "Save Changes" }).click();
  await expect.poll(() => heard(player)).toEqual([true]);
  const answer = gm.evaluate(() =>
    globalThis.foundry.applications.api.DialogV2.query(game.users.getName("player"), "input", {
      content: '<input type="number" name="n" value="3">',
    }),
  );
  await player.page.getByRole("button", { name: "Confirm" }).click();
  expect(await answer).toEqual({ n: 3 });
});

test("World of Darkness actors derive their traits, and loaded dice explode", async ({
  foundry,
}) => {
  const hunter = mta.mortal("Hunter", {
    wits: 3,
    athletics: 2,
    items: [mta.armor("Vest", { ballistic: 3 })],
  });
  const gm = await (
    await foundry({ system: "mta", actors: [hunter, mta.vampire("Mina")] })
  ).join("gm");
  await gm.loadDice(10, 3, 8, 10, 9);
  const found = await gm.evaluate(async () => {
    const { defense, ballistic } = game.actors.getName("Hunter").system.derivedTraits;
    const [roll] = (await new Roll("3d10x>=10cs>=8").toMessage()).rolls;
    return [defense.final, ballistic.final, roll.total, roll.dice[0].results.length];
  });
  expect(found).toEqual([4, 3, 4, 5]);
});

test("an unknown system has bare actors and no dnd5e", async ({ foundry }) => {
  const someone = actor("Someone", { system: { grit: 2 } });
  const gm = await (
    await foundry({
      system: "other",
      actors: [someone],
      scene: { tokens: [token(someone, [1, 1])] },
    })
  ).join("gm");
  await expect(await gm.openSheet("Someone")).toContainText("Someone");
  expect(await gm.evaluate(() => [game.actors.contents[0].system, "dnd5e" in globalThis])).toEqual([
    { grit: 2 },
    false,
  ]);
});
