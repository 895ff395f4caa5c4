/** Every menu action that the evening and the night leave out is played here, by clicking. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../browser.mjs";
import { expect, test } from "./fixture.mjs";

const LIST_ACTIONS = `
import sys
from pyrules.engine.game import game_named
print(*(a.id for a in game_named(sys.argv[1]).rulebook({}).actions() if a.place in ("menu", "tracker")))`;

/** Each row: who (null for the map, "tracker"), the action, its fields, and what the card says. */
const GAMES = {
  dnd5e: {
    scene: "skirmish",
    elsewhere: `Attack, Tumble, Disarm, Pick up, Stabilise, Tool or trade check, Save against fear,
      Resolve, Award XP, Milestone, Next turn`,
    rows: [
      ["barbarian", "Overrun", { enemy: "Orc" }, "Barbarian, Athletics"],
      ["barbarian", "Hold in a grapple", { target: "Orc" }, "Barbarian holds Orc"],
      ["barbarian", "Let go", {}, "Barbarian lets go of Orc"],
      ["barbarian", "Intimidate or lead", { boon: "9: succeed" }, "Resolve 10 → 1"],
      ["cleric", "Gain Inspiration", {}, "Gains Inspiration"],
      ["rogue", "Use a consumable", {}, "On the ground: Caltrops"],
      [null, "Destroy a dropped item", { drop: "Caltrops" }, "Destroyed: Caltrops"],
      ["ranger", "Destroyed in use", { destroyed: "Arrow" }, "Arrow: destroyed in use"],
      ["fighter", "Workshops", { here: "Smith" }, "Workshops in this scene: Smith's tools"],
      ["goblin3", "Retreat", {}, "Goblin 3 leaves the battlefield"],
      [null, "Bring back from a retreat", { who: "Goblin 3" }, "Goblin 3 is back on the map"],
      ["tracker", "End the fight", {}, "The fight ends in round 1"],
      ["tracker", "Roll initiative", {}, "Ogre, Initiative"],
    ],
  },
  nwod: {
    scene: "night",
    elsewhere: "Declare, Grapple contest, Check, Games, Mark shelter, Next, Skip to actions",
    rows: [
      ["tracker", "Roll Initiative", {}, "Order:"],
      ["vampire", "Celerity", {}, "Vampire spends a Vitae on Celerity 2"],
      ["vampire", "Draw a weapon", { weapon: "Pistol" }, "draws with a dot of Celerity: Pistol"],
      ["hunter", "Aim", { target: "Ghoul" }, "Hunter aims at Ghoul"],
      ["hunter", "Stop aiming", {}, "Hunter stops aiming"],
      ["gunner", "Attack", { target: "Ghoul" }, "Rounds: 1 fired, 29 left"],
      ["gunner", "Reload", {}, "Gunner reloads: SMG, 30 rounds"],
      ["mortal", "Dodge", {}, "Mortal dodges this round"],
      ["mortal", "Willpower on Defense", {}, "Mortal will spend Willpower"],
      ["thug2", "Grab", { target: "Thug 3" }, "Thug 2 and Thug 3 are grappling"],
      ["thug2", "Take out of the grapple", {}, "Thug 2 leaves the grapple"],
      ["thug1", "Lie down", {}, "Thug 1 lies down"],
      ["thug1", "Stand up", {}, "Thug 1 stands up"],
      ["thug2", "Concealment", { concealment: "Partial" }, "Thug 2, concealment: Partial"],
      ["thug2", "States", { states: "Stunned" }, "Thug 2: Stunned"],
      ["thug3", "Heal or wound", { change: "Wound", bashing: 7 }, "must roll Stamina"],
      ["thug3", "Stay conscious", {}, "Thug 3 stays conscious"],
      ["tracker", "End the fight", {}, "The fight ends"],
      [null, "Initiative", {}, "Order:"],
      ["tracker", "End the fight", {}, "The fight ends"],
      ["tracker", "Ambush", {}, "noticing the ambush"],
    ],
  },
};

function namesOfActions(game) {
  const python = join(ROOT, ".venv/bin/python");
  const ids = execFileSync(python, ["-c", LIST_ACTIONS, game], { encoding: "utf8" }).trim();
  const { PYRULES } = JSON.parse(readFileSync(join(DIST, "pyrules/lang/en.json"), "utf8"));
  return ids.split(" ").map((id) => id.split(".").reduce((node, key) => node[key], PYRULES).name);
}

for (const [game, { scene, elsewhere, rows }] of Object.entries(GAMES)) {
  test(`every other action of ${game} is a few clicks away`, async ({ gm }) => {
    const { ui } = gm;
    const played = [...rows.map(([, action]) => action), ...elsewhere.split(/,\s+/)];
    expect(new Set(played)).toEqual(new Set(namesOfActions(game)));

    await gm.switchTo(scene);
    for (const [count, [who, action, fields, said]] of rows.entries()) {
      await test.step(action, async () => {
        await gm.load(...Array(99).fill(8));
        await (who === "tracker" ? gm.run(action) : gm.act(who, action, fields));
        if (await ui.form.isVisible()) await ui.submit();
        await expect(ui.cards).toHaveCount(count + 1);
        await expect(ui.lastCard).toContainText(said);
      });
    }
  });
}
