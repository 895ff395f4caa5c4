import { dnd5e, expect, houseRules, idOf, kept, test, token } from "./fixture.mjs";

const HOSTILE = "<img src=x onerror=reportError(1)>[b]";
const rogue = dnd5e.character("Rogue", {
  owner: "player",
  flags: kept("dnd5e", "sheet", { resolve: 4 }),
});
const wizard = dnd5e.character("Wizard", { owner: "player2", statuses: ["concentrating"] });
const orc = dnd5e.npc("Orc", { items: [dnd5e.weapon(HOSTILE)] });
const setUp = {
  actors: [rogue, wizard, orc],
  scene: {
    tokens: [token(rogue, [5, 5]), token(wizard, [8, 13]), token(orc, [6, 5], { name: HOSTILE })],
  },
  settings: houseRules("dnd5e"),
};

/** Keeps what this client hears on the module's socket, and lets a test speak on it. */
async function tap(client) {
  await client.evaluate(() => {
    globalThis.overheard = [];
    game.socket.on("module.pyrules", (message) => globalThis.overheard.push(message));
  });
  const say = (message) =>
    client.evaluate((data) => game.socket.emit("module.pyrules", data), message);
  const heard = (kind, which) =>
    client.evaluate(
      ([wanted, key]) =>
        globalThis.overheard.findLast(
          (each) => each?.kind === wanted && [each.id, each.name].includes(key),
        ),
      [kind, which],
    );
  let calls = 0;
  async function call(name, data) {
    const id = `call ${calls++}`;
    await say({ kind: "call", id, to: idOf("gm"), name, data });
    await expect.poll(() => heard("answer", id)).toBeTruthy();
    return (await heard("answer", id)).data;
  }
  return { say, heard, call };
}

test("a player can do nothing by message that they could not by clicking", async ({ campaign }) => {
  const world = await campaign(setUp);
  const [gm, player, other] = await world.joinAll("gm", "player", "player2");
  const [wire, othersWire] = [await tap(player), await tap(other)];
  const [me, foe] = [idOf("token Rogue"), idOf(`token ${HOSTILE}`)];

  await test.step("only the one who was asked can answer, and a name stays text", async () => {
    await player.loadDice(17);
    await gm.loadDice(2);
    await player.act("Rogue", "Disarm");
    await expect(player.ui.form).toContainText(HOSTILE);
    await player.ui.submit();
    await expect(player.rollPrompt).toBeVisible();
    const { id } = await othersWire.heard("call", "ask");
    await othersWire.say({ kind: "answer", id, to: idOf("gm"), data: { faces: [1], bonus: -9 } });
    await world.settle();
    await player.roll();
    await expect(other.ui.lastCard).toContainText("17 + 0 = 17");
    await expect(other.ui.lastCard).toContainText(`${HOSTILE} drops it. On the ground: ${HOSTILE}`);
    await expect(other.ui.marks("pin")).toHaveAccessibleName(HOSTILE);
    await expect(await gm.openMenu(HOSTILE)).toContainText(HOSTILE);
    for (const { page } of [gm, other]) await expect(page.locator("img")).toHaveCount(0);
  });

  await test.step("a command that is sent again is not played again", async () => {
    await player.act("Rogue", "Save against fear");
    await player.ui.set("boon", "3: advantage");
    await player.ui.submit();
    await player.roll("Advantage");
    await expect(gm.ui.cards).toHaveCount(2);
    await wire.say(await othersWire.heard("call", "command"));
    await wire.call("ping");
    await world.settle();
    await expect(player.rollPrompt).toHaveCount(0);
    expect(world.data.messages).toHaveLength(2);
  });

  await test.step("forged commands change nothing", async () => {
    const tab = await wire.call("ping");
    const send = (command) => wire.call("command", { tab, scene: idOf("Scene 1"), command });
    const before = JSON.stringify(world.data);
    const play = (action, actor, params, rest) => ({
      type: "play",
      action,
      actor,
      params,
      ...rest,
    });
    const raise = { kind: "sheet", token: me, key: "resolve", before: 10, after: 1 };
    const harm = { kind: "sheet", token: foe, key: "hp", before: 0, after: 10 };
    for (const command of [
      play("dnd5e.tumble", foe, {}),
      play("dnd5e.give_xp", null, { amount: 9000 }, { user: { gm: true } }),
      play("dnd5e.retreat", me, {}, { force: true }),
      play("dnd5e.cleave", me, { victim: foe, damage: { fire: 99 }, swing: {} }, { vouched: true }),
      play("core.edit_sheet", me, { changes: { resolve: 10 } }),
      play("core.edited", me, { was: { resolve: 0 } }),
      play("core.move", me, { path: [[0, 0]] }),
      play("dnd5e.fear_save", me, {}, { prior: [raise] }),
      play("dnd5e.fear_save", me, {}, { prior: [harm] }),
      { type: "edit", card: world.data.messages[0]._id, params: {} },
      null,
    ])
      expect(await send(command), JSON.stringify(command)).not.toHaveProperty("done");
    for (const junk of [null, 7, { kind: "call", to: idOf("gm") }]) await wire.say(junk);
    const request = { kind: "choice", label: { key: "ui.ok" }, options: [] };
    const data = { scene: idOf("Scene 1"), request };
    await wire.say({ kind: "call", id: "a question", to: idOf("player2"), name: "ask", data });
    await world.settle();
    await expect(other.ui.prompt).toHaveCount(0);
    expect(JSON.stringify(world.data)).toBe(before);
  });

  await test.step("a card on a player's own message is no card", async () => {
    const { chat } = world.data.messages[0].flags.pyrules;
    const id = "forgedCard000000";
    const card = { ...JSON.parse(chat.card), id };
    card.plays[0].changes = [{ kind: "sheet", token: foe, key: "hp", before: 0, after: 10 }];
    const flags = { pyrules: { format: 1, chat: { ...chat, card: JSON.stringify(card) } } };
    await player.evaluate(
      async (data) => void (await CONFIG.ChatMessage.documentClass.create(data, { keepId: true })),
      { _id: id, flags },
    );
    await expect(gm.cards).toHaveCount(3);
    await expect(gm.ui.cards).toHaveCount(2);
    const command = { type: "undo", card: id };
    const tab = await wire.call("ping");
    expect(await wire.call("command", { tab, scene: idOf("Scene 1"), command })).toEqual({
      notice: "ui.notice.gone",
    });
  });

  await test.step("a prompt passes to the GM when time runs out, or its player leaves", async () => {
    await gm.evaluate(() => game.settings.set("pyrules", "patience", 0.5));
    await gm.act("Rogue", "Save against fear");
    await gm.ui.submit();
    await gm.told("No answer from player,");
    await expect(gm.ui.cards).toHaveCount(3);
    await expect(player.rollPrompt).toHaveCount(0);

    await gm.evaluate(() => game.settings.set("pyrules", "patience", 0));
    await gm.act("Wizard", "Save against fear");
    await gm.ui.submit();
    await expect(other.rollPrompt).toBeVisible();
    await other.leave();
    await expect(gm.ui.cards).toHaveCount(4);
  });
});

test("a GM who drops out in mid-action leaves nothing half done", async ({ campaign }) => {
  const world = await campaign({ ...setUp, shape: "v14", combat: { Wizard: 15, Rogue: 10 } });
  const [gm, player] = await world.joinAll("gm", "player2");
  const state = () =>
    player.evaluate(() => ({
      statuses: [...game.actors.getName("Wizard").statuses],
      order: game.combat.turns.map(({ id }) => id),
      acting: game.combat.combatant.name,
      tokens: canvas.scene.tokens.map(({ name }) => name).sort(),
    }));
  const before = await state();

  await test.step("while a player is rolling, the prompt closes", async () => {
    await player.act("Wizard", "Save against fear");
    await player.ui.submit();
    await expect(player.rollPrompt).toBeVisible();
    await gm.reload();
    await player.told("The GM left in the middle of this");
    await expect(player.rollPrompt).toHaveCount(0);
    await gm.rulesReady();
  });

  await test.step("half way through a retreat, the next GM puts it back", async () => {
    await gm.page.route("**/request?*", (route) =>
      route.request().postDataJSON().type === "ChatMessage" ? route.abort() : route.continue(),
    );
    await player.act("Wizard", "Retreat");
    await player.ui.submit();
    await expect(player.token("Wizard")).toHaveCount(0);
    await gm.leave();
    expect((await state()).statuses).toEqual([]);

    const gm2 = await world.join("gm2");
    await gm2.told("was cut off half way, and has been taken back");
    await expect.poll(state).toEqual(before);
    expect(world.data.messages).toEqual([]);
    await player.openMenu("Wizard");
    await expect(player.ui.menu).toContainText("Action: ready");
  });
});

test("a GM's second tab does not play a command again, and dice are animated", async ({
  campaign,
}) => {
  const world = await campaign(setUp);
  const [gm, , player] = await world.joinAll("gm", "gm", "player");
  await player.evaluate(() => {
    globalThis.animated = [];
    game.dice3d = { showForRoll: async ({ total }) => globalThis.animated.push(total) };
  });
  await player.loadDice(13);
  await player.act("Rogue", "Save against fear");
  await player.ui.submit();
  await player.roll();
  await expect(gm.ui.cards).toHaveCount(1);
  await world.settle();
  await expect(player.rollPrompt).toHaveCount(0);
  expect(world.data.messages).toHaveLength(1);
  expect(await player.evaluate(() => globalThis.animated)).toEqual([13]);
});
