import { expect, test } from "./fixture.mjs";

const hits = (count) => Array(count).fill(8);
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("a night of Vampire, start to finish", async ({ gm, page, context }) => {
  test.slow();
  const { ui } = gm;
  const turn = ui.tracker.locator("[aria-current]");
  const mark = (kind, token) => ui.marks(kind).and(page.locator(`[data-of="${token}"]`));
  const heading = ui.tracker.getByRole("heading");
  let newcomer;

  /** Whoever must roll to stay conscious on the way does so. */
  async function nextRound() {
    await page.getByLabel("Real dice").uncheck();
    await gm.load(...hits(30));
    const round = Number(/\d+/.exec(await heading.textContent())) + 1;
    while (!(await heading.textContent()).includes(`Round ${round}`)) {
      const was = await ui.tracker.locator("h2, [aria-current]").allTextContents();
      await gm.run(was[0].includes("↑") ? "Skip to actions" : "Next");
      await expect(ui.tracker.locator("h2, [aria-current]")).not.toHaveText(was);
    }
    await page.getByLabel("Real dice").check();
  }

  await gm.switchTo("night");
  await page.getByLabel("Real dice").check();

  await test.step("1. Chess rolls the right pool, as does any other check", async () => {
    await gm.act("vampire", "Games", { game: "Chess" });
    expect(await gm.typeDice(10, 8)).toBe(5);
    await gm.typeDice(9);
    await expect(ui.lastCard).toContainText("Intelligence 3 + Investigation 2 → pool 5");
    await expect(ui.lastCard.locator(".pyrules-again")).toHaveText("10+9");
    await expect(ui.lastCard).toContainText("3 successes");

    await gm.play("vampire", "Check", { attribute: "Dexterity", trait: "Stealth" });
    expect(await gm.typeDice(8)).toBe(5);
  });

  await test.step("2. a hunter from a preset; everyone rolls ambush and Initiative", async () => {
    const clicks = await gm.countClicks(async () => {
      await gm.tool("token");
      await gm.clickCell([9, 10]);
      await ui.choose("Hunter");
    });
    expect(clicks).toBe(3);
    newcomer = await gm.idOf("Hunter 2");
    await page.keyboard.press("Control+a");
    await gm.selection.getByRole("button", { name: "Ambush" }).click();
    await page.getByLabel("Real dice").uncheck();
    await gm.load(...Array(60).fill(5));
    await ui.submit();
    await expect(ui.lastCard).toContainText("Nobody is surprised");
    await expect(ui.tracker.locator("li")).toHaveCount(10);
    await page.getByLabel("Real dice").check();
    await page.keyboard.press("Escape");
  });

  await test.step("3. intentions go up the tracker, and actions come down", async () => {
    const rows = await ui.tracker.locator("li").all();
    const order = await Promise.all(rows.map((row) => row.getAttribute("data-turn")));
    const intentions = {
      vampire: { intention: "Aim", target: "Leader" },
      hunter: { intention: "Attack", target: "Vampire" },
      ghoul: { intention: "Dodge" },
      thug1: { intention: "All-out" },
      gunner: { intention: "Something else", words: "Blocks the door" },
    };
    await gm.place("leader", [8, 5]);
    await expect(heading).toHaveText("Round 1: intentions ↑");
    for (const token of order.toReversed()) {
      await expect(turn).toHaveAttribute("data-turn", token);
      await (intentions[token] ? gm.play(token, "Declare", intentions[token]) : gm.run("Next"));
    }
    await expect(heading).toHaveText("Round 1: actions ↓");
    await expect(turn).toHaveAttribute("data-turn", "hunter");
    for (const note of ["Aim → Leader", "Attack → Vampire", "Dodge", "All-out", "Blocks the door"])
      await expect(ui.tracker).toContainText(note);
  });

  await test.step("4. a hunter shoots the aiming vampire", async () => {
    await expect(mark("badge", "vampire")).toHaveAccessibleName(/Aiming/);
    const clicks = await gm.countClicks(async () => {
      await gm.act("hunter", "Attack");
      await expect(ui.field("range").locator(":checked")).toHaveText("Short range");
      await expect(ui.field("concealment").locator(":checked")).toHaveText("None");
      await expect(ui.field("weapon")).toContainText("8 rounds");
      await ui.submit();
      await ui.answer("Keep the aim");
      await gm.typeDice(...hits(3));
      await gm.press("Apply");
    });
    expect(clicks, "a plain attack's four, and the one prompt").toBe(5);
    await expect(ui.lastCard).toContainText(
      /3 \+ 3 − 1 = 5 lethal.*Vampire: 5 bashing.*Resilience 2: 3 bashing/,
    );
    await expect(mark("track", "vampire")).toHaveAccessibleName(/3 bashing/);
  });

  await test.step("5. with Celerity she draws, aims and picks the head", async () => {
    for (const next of ["leader", "vampire"]) {
      await gm.run("Next");
      await expect(turn).toHaveAttribute("data-turn", next);
    }
    await gm.act("vampire", "Attack", { use_celerity: true, location: "Head" });
    await expect(ui.form).toContainText("aim +1, Head −3 → pool 4");
    await expect(ui.form.locator("tbody tr")).toHaveCount(9);
    await expect(ui.form.locator("tr[aria-current]")).toContainText(/Head475\.99%3\.61 lethal/);
    await ui.submit();
    await gm.typeDice(8);
    await expect(ui.lastCard).toContainText("draws with a dot of Celerity: Pistol");
    await gm.press("Apply");
    await expect(mark("track", "leader")).toHaveAccessibleName(/4 lethal/);
    expect(await gm.sheet("vampire")).toMatchObject({ vitae: 9 });
  });

  await test.step("6. a mortal dodges four attackers, and is fresh next round", async () => {
    await nextRound();
    await gm.play("mortal", "Declare", { intention: "Dodge" });
    await gm.run("Skip to actions");
    const guard = mark("caption", "mortal").filter({ hasText: "dodge" });
    await expect(guard).toHaveAccessibleName("Defense 2 · dodge 5");
    const worn = { thug1: [1, 5], thug2: [0, 5], thug3: [0, 4], [newcomer]: [0, 3] };
    for (const [attacker, [defense, pool]] of Object.entries(worn)) {
      await gm.play(attacker, "Attack", { target: "Mortal", weapon: "Unarmed" });
      await gm.typeDice(8);
      await gm.typeDice(8);
      await expect(guard).toHaveAccessibleName(`Defense ${defense} · dodge ${pool}`);
    }
    const caption = await guard.boundingBox();
    for (const track of await ui.marks("track").all())
      expect(overlap(caption, await track.boundingBox())).toBe(false);
    await nextRound();
    await gm.play("mortal", "Declare", { intention: "Dodge" });
    await expect(guard).toHaveAccessibleName("Defense 2 · dodge 5");
    await gm.run("Skip to actions");
  });

  await test.step("7. she grabs the leader, is helped, holds him and takes cover", async () => {
    await gm.place("leader", [6, 5]);
    await gm.place("ghoul", [6, 6]);
    await gm.play("vampire", "Grab", { target: "Leader" });
    await gm.typeDice(8);
    await expect(ui.marks("link")).toHaveCount(1);
    await gm.play("ghoul", "Grab", { target: "Leader" });
    await gm.typeDice(8);
    await expect(ui.marks("link")).toHaveCount(2);
    await nextRound();
    await gm.run("Skip to actions");
    await gm.play("vampire", "Grapple contest");
    await expect(ui.prompt).toHaveAccessibleName("For the GM: Ghoul");
    await gm.typeDice(8);
    await gm.typeDice(...hits(6));
    await gm.typeDice(8);
    await expect(ui.prompt.locator(".pyrules-choices button")).toHaveCount(8);
    await expect(ui.prompt.getByRole("button", { name: /^Restrain.*Needs Hold/ })).toBeDisabled();
    await ui.answer(/^Hold/);
    await ui.answer("Take cover");
    await expect(ui.lastCard).toContainText("Vampire takes cover behind Leader");
  });

  await test.step("11. the page is reloaded in mid-grapple, and nothing is lost", async () => {
    const before = await gm.exported();
    await gm.reload();
    await expect(ui.marks("link")).toHaveCount(2);
    expect(await gm.exported()).toEqual(before);
  });

  await test.step("8. a medium burst at her and her sheltered ally", async () => {
    await gm.place("mortal", [8, 2]);
    await gm.place("gunner", [12, 5]);
    await gm.tool("shelter");
    await gm.clickCell([9, 3]);
    await ui.set("durability", 2);
    await ui.submit();
    await expect(ui.marks("pin")).toHaveCount(4);
    await gm.tool("move");
    await gm.play("gunner", "Attack", {
      target: "Vampire",
      fire: "Medium burst",
      others: "Mortal",
    });
    await gm.typeDice(...hits(5));
    await gm.typeDice(...hits(3));
    await expect(ui.lastCard).toContainText("Rounds: 10 fired, 20 left");
    await expect(ui.lastCard).toContainText(/Leader takes 4 bashing.*Vampire is unhurt/);
    await expect(ui.lastCard).toContainText(/Shelter, Durability 2.*Mortal takes 2 lethal/);
    await gm.press("Apply");
    await expect(mark("track", "mortal")).toHaveAccessibleName(/2 lethal/);
  });

  await test.step("9. a bat to the head, a stake, and torpor", async () => {
    await gm.play("mortal", "Heal or wound", { lethal: 2 });
    await gm.place("thug1", [7, 2]);
    await gm.act("thug1", "Attack", { target: "Mortal", location: "Head" });
    await ui.more();
    await ui.set("modifier", 5);
    await ui.submit();
    await gm.typeDice(...hits(5));
    await gm.press("Apply");
    await gm.typeDice();
    await expect(ui.lastCard).toContainText("A heavy blow to the head: Mortal rolls Stamina");
    await expect(gm.token("mortal")).toHaveAccessibleName(/Unconscious/);

    await gm.place("hunter", [4, 5]);
    await gm.act("hunter", "Attack", { target: "Vampire", weapon: "Stake", location: "Heart" });
    await expect(ui.form).toContainText("It takes 6 successes to stake the heart");
    await ui.more();
    await ui.set("modifier", 5);
    await ui.submit();
    await gm.typeDice(...hits(6));
    await gm.press("Apply");
    await expect(gm.token("vampire")).toHaveAccessibleName("Vampire, Immobilised");

    await nextRound();
    await gm.run("Skip to actions");
    const clicks = await gm.countClicks(async () => {
      await gm.act("hunter", "Attack");
      await gm.token("vampire").click();
      await gm.typeDice(...hits(4));
      await gm.press("Apply");
    });
    expect(clicks).toBe(4);
    await expect(gm.token("vampire")).toHaveAccessibleName(/Torpor/);
  });

  await test.step("10. forgotten Willpower adds three dice to those already rolled", async () => {
    await gm.place("ghoul", [12, 3]);
    await gm.play("gunner", "Attack", { target: "Ghoul" });
    const pool = await gm.typeDice(9, 9, 9);
    await gm.press("Apply");
    await expect(mark("track", "ghoul")).toHaveAccessibleName("Health 8: 2 lethal");
    await gm.press("Edit");
    await ui.set("willpower_dice", true);
    await ui.submit();
    expect(await gm.typeDice(8, 8)).toBe(3);
    const faces = [9, 9, 9, ...Array(pool - 3).fill(2), 8, 8, 2].map(String);
    await expect(ui.lastCard.locator(".pyrules-die")).toHaveText(faces);
    await expect(ui.lastCard).toContainText("5 successes");
    await expect(mark("track", "ghoul")).toHaveAccessibleName("Health 8: 4 lethal");
    expect(await gm.sheet("gunner")).toMatchObject({ willpower: 3 });
  });

  await test.step("11. the round's digest copies in three formats", async () => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await gm.run("Post");
    await ui.set("range", "A round", ui.panel);
    const headings = {
      "Plain text": "Round 5\n",
      Markdown: "**Round 5**",
      BBCode: "[b]Round 5[/b]",
    };
    for (const [markup, start] of Object.entries(headings)) {
      await ui.set("markup", markup, ui.panel);
      await ui.panel.getByRole("button", { name: "Copy" }).click();
      const copied = () => page.evaluate(() => navigator.clipboard.readText());
      await expect.poll(copied).toContain(start);
      expect(await copied()).toContain("Gunner shoots at Ghoul");
    }
  });

  await test.step("the whole night goes through its file unchanged", async () => {
    const night = await gm.encounter();
    await gm.importCampaign(await gm.exported());
    expect((await gm.encounter()).cards).toEqual(night.cards);
    await expect(gm.token("vampire")).toHaveAccessibleName(/Torpor/);
  });
});

test("deleting the one who is declaring passes the turn up the order", async ({ gm }) => {
  const { ui } = gm;
  await gm.switchTo("night");
  await gm.run("Roll Initiative");
  await gm.load(...Array(20).fill(5));
  await ui.submit();
  const turn = ui.tracker.locator("[aria-current]");
  await expect(turn).toBeVisible();
  const rows = await ui.tracker.locator("li").all();
  const order = await Promise.all(rows.map((row) => row.getAttribute("data-turn")));
  await gm.act(order.at(-1), "Delete");
  await expect(turn).toHaveAttribute("data-turn", order.at(-2));
  await expect(ui.tracker.getByRole("heading")).toHaveText("Round 1: intentions ↑");
});
