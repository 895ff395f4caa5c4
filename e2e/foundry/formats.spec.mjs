import { readFileSync } from "node:fs";
import { actor, dnd5e, expect, idOf, test, token } from "./fixture.mjs";

const SAMPLE = JSON.parse(
  readFileSync(new URL("../../tests/formats/foundry-1.json", import.meta.url)),
);

const ranger = dnd5e.character("Ranger", { items: [dnd5e.dagger(), dnd5e.caltrops()] });
const scout = dnd5e.character("Scout");
const orc = dnd5e.npc("Orc");
const DND5E = {
  actors: [ranger, scout, orc],
  scene: { tokens: [token(ranger, [5, 5]), token(orc, [6, 5])] },
};
const [vera, thug] = [actor("Vera"), actor("Thug")];
const NWOD = {
  system: "simple",
  actors: [vera, thug],
  scene: {
    tokens: [token(vera, [5, 5], { disposition: 1, actorLink: true }), token(thug, [6, 5])],
  },
  combat: { Vera: 12, Thug: 5 },
};

/** Opens a world whose documents carry a sample's flags. */
async function open(campaign, setUp, { settings, flags, messages }) {
  const world = await campaign({ ...setUp, settings });
  const { actors, scenes, combats } = world.data;
  const items = actors.flatMap((each) => each.items);
  for (const each of [...actors, ...items, ...scenes, ...scenes[0].tokens, ...combats])
    each.flags = structuredClone(flags[each._id] ?? {});
  world.data.messages.push(...structuredClone(messages));
  return world;
}

test("format 1 of a D&D world opens, and data from a newer format is left alone", async ({
  campaign,
}) => {
  const world = await open(campaign, DND5E, SAMPLE.dnd5e);
  const newer = { pyrules: { format: 2, dnd5e: { sheet: "as yet unknown" } } };
  world.data.actors[2].flags = structuredClone(newer);
  world.data.messages.unshift({ ...SAMPLE.dnd5e.messages[0], _id: idOf("newer"), flags: newer });
  const gm = await world.join("gm");
  const { ui } = gm;

  await gm.told("Orc: was saved by a newer pyrules (format 2; this one reads up to 1)");
  await expect(ui.cards.first()).toContainText("made by a newer pyrules");
  await expect(ui.marks("pin")).toHaveAccessibleName("Dagger");
  await expect(await gm.openMenu("Ranger")).toContainText(/Resolve 1\/10.*mastered cowardice/);
  await expect(ui.item("Overrun")).toHaveCount(0);
  await ui.choose("Destroyed in use");
  await expect(ui.form.getByRole("checkbox", { name: "Caltrops" })).toBeChecked();
  await gm.press("Close", ui.form);

  await gm.press("Undo");
  await expect(gm.token("Scout")).toBeVisible();
  await gm.act("Ranger", "Pick up");
  await ui.set("drop", "Dagger");
  await expect.poll(() => gm.items("Ranger")).toMatchObject({ Dagger: 2 });
  expect(world.data.actors[2].flags).toEqual(newer);

  const rules = { format: 2, dnd5e: "as yet unknown" };
  world.data.settings["pyrules.rules"] = structuredClone(rules);
  await gm.reload();
  await gm.told(/The house rules are off.*newer pyrules/);
  expect(world.data.settings["pyrules.rules"]).toEqual(rules);
});

test("format 1 of a World of Darkness world opens in mid-grapple", async ({ campaign }) => {
  const world = await open(campaign, NWOD, SAMPLE.nwod);
  const gm = await world.join("gm");

  await expect(gm.ui.marks("link")).toHaveCount(1);
  await expect(await gm.openMenu("Vera")).toContainText("Vitae 10");
  await expect(gm.ui.item("Attack")).toContainText("This round's action is spent");
  await expect(gm.ui.lastCard).toContainText(/not released.*Vera and Thug are grappling/);
  await gm.press("Undo");
  await expect(gm.ui.marks("link")).toHaveCount(0);
});
