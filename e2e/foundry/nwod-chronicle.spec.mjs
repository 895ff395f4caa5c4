import { expect, houseRules, mta, test, token, wall } from "./fixture.mjs";

test("a chronicle by post, in a scene with no map", async ({ campaign }) => {
  test.slow();
  const system = {
    notes: "Owes the Prince",
    vampire_traits: { bloodPotency: { value: 4 }, humanity: { value: 6 } },
    skills_mental: { occult: { value: 2, specialties: ["Ghosts"] } },
    disciplines_own: { 1: { label: "Spoiling", value: 1 } },
  };
  const items = [mta.merit("Haven", 3), mta.firearm("Pistol", { damage: 1, size: 1 })];
  const vera = mta.vampire("Vera", {
    owner: "player",
    auspex: 2,
    brawl: 2,
    firearms: 3,
    system,
    items,
  });
  const thug = mta.mortal("Thug");
  const lurker = mta.mortal("Lurker");
  const sleeper = mta.vampire("Sleeper", { system: { health: { lethal: 0, value: 0 } } });
  const world = await campaign({
    system: "mta",
    actors: [vera, thug, lurker, sleeper],
    scene: {
      grid: { type: 0 },
      walls: [wall([12, 0], [12, 15])],
      tokens: [token(vera, [8, 2]), token(thug, [16, 9]), token(lurker, [9, 9], { hidden: true })],
    },
    settings: houseRules("nwod", { on: ["willpower_from_failure", "weapon_dice"] }),
  });
  const [gm, player] = await Promise.all([world.join("gm"), world.join("player", { lang: "ru" })]);
  const { ui } = gm;
  const rosterOf = ({ page }) => page.locator(".pyrules-roster");
  const entry = (name) => rosterOf(gm).locator("[data-token]", { hasText: name });
  const act = async (name, action) => {
    await entry(name).click();
    await ui.choose(action);
  };
  const fill = async (fields) => {
    for (const [field, value] of Object.entries(fields)) await ui.set(field, value);
  };

  await test.step("Disciplines, Merits and specialties go into a pool", async () => {
    await gm.act("Vera", "Check");
    await fill({ trait: "Occult", third_trait: "Auspex", fourth_trait: "Haven" });
    await ui.set("specialties", "Ghosts");
    await expect(ui.form).toContainText("Wits 2 + Occult 2 + Auspex 2 + Haven 3, Ghosts +1");
    await fill({ third_trait: "Spoiling", fourth_trait: "Blood Potency" });
    await expect(ui.form).toContainText("Spoiling 1 + Blood Potency 4");
    await gm.page.keyboard.press("Escape");
  });

  await test.step("a Discipline named in Russian is the system's own", async () => {
    await player.act("Vera", "Лист персонажа");
    const disciplines = player.ui.field("disciplines", player.ui.panel);
    await expect(disciplines.locator("input").first()).toHaveValue("Прорицание");
    await player.press("Добавить", disciplines);
    await player.page.keyboard.type("величие");
    await player.press("Сохранить", player.ui.panel);
    const majesty = () => gm.read("Vera", "actor.system.disciplines_unique.majesty.value");
    await expect.poll(majesty).toBe(1);
  });

  await test.step("the module's sheet writes to the actor", async () => {
    await gm.act("Vera", "Sheet");
    await expect(ui.field("notes", ui.panel).getByRole("textbox")).toHaveValue("Owes the Prince");
    await ui.set("ui.sheet.preset", "Vampire", ui.panel);
    await gm.press("Save", ui.panel);
    await expect(ui.panel).toHaveCount(0);
    const written = await gm.read("Vera", "actor.system");
    expect(written.vampire_traits.humanity.value).toBe(7);
    expect(written.disciplines_unique.auspex.value).toBe(0);
    expect(written.skills_mental.occult.specialties).toEqual([]);
  });

  await test.step("with no map, distance and walls stop no punch and hide nobody", async () => {
    await gm.act("Vera", "With or without a map");
    await ui.submit();
    await expect(entry("Lurker")).toContainText("hidden");
    await expect(rosterOf(player).locator("li b")).toHaveText(["Vera", "Thug"]);
    await expect(rosterOf(player).locator("li small")).toHaveText([/Витэ 10/, ""]);
    await act("Lurker", "Lie down");
    await expect(entry("Lurker")).toContainText("Prone");
    await gm.loadDice(8, 2, 2, 2, 2, 2);
    await act("Vera", "Attack");
    await fill({ weapon: "Pistol", range: "Long range", concealment: "Barely" });
    await expect(ui.form).toContainText(/at Thug: Pistol.*concealment −1, Long range −4/);
    await fill({ weapon: "Unarmed", vitae_dice: 1 });
    await expect(ui.form).toContainText("Vitae +2");
    await entry("Thug").click();
    await expect(ui.lastCard).toContainText("Thug takes 1 bashing");
    await expect.poll(() => gm.read("Vera", "actor.system.vitae.value")).toBe(9);
  });

  await test.step("an actor is added, and is in torpor if its track is full", async () => {
    await gm.press("Add someone", rosterOf(gm));
    await ui.choose("Sleeper");
    await expect(entry("Sleeper")).toContainText("Torpor");
    await entry("Sleeper").click();
    await expect(ui.item("Attack")).toContainText("Cannot act: Torpor");
    await gm.page.keyboard.press("Escape");
  });

  await test.step("the players' post leaves out what nobody saw", async () => {
    await gm.press("Apply");
    await expect(entry("Thug")).toContainText("1 bashing");
    await gm.press("Post", rosterOf(gm));
    const text = ui.panel.getByRole("textbox", { name: "The post's text" });
    await expect(text).toHaveValue(/Thug takes 1 bashing.*How things stand.*Vera: .*Vitae 9/s);
    await expect(text).not.toHaveValue(/Lurker|someone|lies down/i);
    await ui.set("secrets", true, ui.panel);
    await expect(text).toHaveValue(/Lurker lies down/);
    await gm.press("Close", ui.panel);
  });

  await test.step("the two optional rules", async () => {
    await act("Vera", "Attack");
    await fill({ weapon: "Pistol" });
    await expect(ui.form).toContainText("Weapons add dice +3");
    await gm.page.keyboard.press("Escape");
    await gm.loadDice(1);
    await gm.evaluate(async () => {
      await canvas.scene.tokens.getName("Thug").actor.update({ "system.willpower.value": 1 });
    });
    await act("Thug", "Dice pool");
    await fill({ pool: 0 });
    await ui.submit();
    await expect(ui.lastCard).toContainText("Thug regains a point of Willpower");
    await expect.poll(() => gm.read("Thug", "actor.system.willpower.value")).toBe(2);
  });

  await test.step("Foundry's Begin Combat starts with the intentions", async () => {
    await gm.evaluate(async () => {
      const combat = await CONFIG.Combat.documentClass.create({ scene: canvas.scene.id });
      const places = canvas.scene.tokens.contents.map(({ id, actorId }, n) => ({
        ...{ tokenId: id, sceneId: canvas.scene.id, actorId },
        initiative: 10 - n,
      }));
      await combat.createEmbeddedDocuments("Combatant", places);
      await combat.startCombat();
    });
    await expect(ui.tracker).toContainText("Round 1: intentions ↑");
  });
});
