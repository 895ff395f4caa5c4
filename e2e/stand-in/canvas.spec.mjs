import { SquareGrid } from "./common/grid.mjs";
import { gridOf, cornerAt, occupiedOffsets } from "./common/layout.mjs";
import { dnd5e, door, expect, token } from "./index.mjs";
import { heard, record, test } from "./probe.mjs";

const hero = dnd5e.character("Hero", { owner: "player" });
const orc = dnd5e.npc("Orc");
const actors = [hero, orc];
const tokens = [token(hero, [2, 2]), token(orc, [4, 2])];

const cellOf = (client, name) =>
  client.evaluate((wanted) => {
    const { x, y } = canvas.scene.tokens.getName(wanted)._source;
    return [(x - canvas.dimensions.sceneX) / 100, (y - canvas.dimensions.sceneY) / 100];
  }, name);

test("diagonals alternate across the waypoints of one call", () => {
  const path = [0, 1, 2, 3].map((step) => ({ i: step, j: step }));
  const distances = [0, 2, 3, 4, 5, 6].map(
    (diagonals) => new SquareGrid({ size: 100, distance: 5, diagonals }).measurePath(path).distance,
  );
  expect(distances).toEqual([15, 22.5, 30, 20, 25, 30]);
});

test("on every hex grid a space has six neighbours, and tokens cover 1, 3 and 7", () => {
  for (const type of [2, 3, 4, 5]) {
    const grid = gridOf({ type, size: 100, distance: 5 });
    for (const offset of [
      { i: 4, j: 4 },
      { i: 5, j: 7 },
    ]) {
      const centre = grid.getCenterPoint(offset);
      expect(grid.getOffset(centre)).toEqual(offset);
      const gaps = grid
        .getAdjacentOffsets(offset)
        .map((other) => grid.getCenterPoint(other))
        .map(({ x, y }) => Math.round(Math.hypot(x - centre.x, y - centre.y)));
      expect(gaps).toEqual(Array(6).fill(100));
      const covered = [1, 2, 3]
        .map((width) => ({ width, height: width }))
        .map(
          (size) =>
            new Set(
              occupiedOffsets(grid, { ...size, ...cornerAt(grid, size, offset) }).map(
                JSON.stringify,
              ),
            ).size,
        );
      expect(covered).toEqual([1, 3, 7]);
    }
  }
});

test("a drag has a preview and a ruler, x lags, and combat records it", async ({ foundry }) => {
  const world = await foundry({
    actors,
    scene: { tokens },
    combat: { Hero: 2, Orc: 1 },
    settings: { "core.gridDiagonals": 4 },
  });
  const player = await world.join("player");
  await record(player, "drawToken", "destroyToken", "preMoveToken", "moveToken");
  await player.evaluate(() =>
    Hooks.on("updateToken", ({ x, _source }) => globalThis.heard.push([x, _source.x])),
  );
  await player.carry("Hero", [5, 5]);
  await expect(player.page.locator('[data-name="ruler"]')).toHaveText("20 ft");
  expect(
    await player.evaluate(() =>
      canvas.tokens.preview.children.map(({ document, _original }) => document.x - _original.x),
    ),
  ).toEqual([300]);
  await player.drop();
  expect(await heard(player)).toEqual([
    "drawToken",
    "destroyToken",
    "preMoveToken",
    [700, 1000],
    "moveToken",
  ]);
  const walked = await player.evaluate(() => {
    const { x, movementHistory } = canvas.scene.tokens.getName("Hero");
    return [x, movementHistory.map(({ cost }) => cost)];
  });
  expect(walked).toEqual([1000, [0, 5, 10, 5]]);
});

test("an enemy blocks the way until a hook takes it out of `found`", async ({ foundry }) => {
  const player = await (await foundry({ actors, scene: { tokens }, shape: "v14" })).join("player");
  await player.drag("Hero", [6, 2]);
  expect(await cellOf(player, "Hero")).toEqual([3, 2]);
  await player.evaluate(() => {
    Hooks.on("dnd5e.determineOccupiedGridSpaceBlocking", (_space, _token, _options, found) =>
      found.clear(),
    );
    Hooks.on(
      "moveToken",
      (_token, { passed }) => (globalThis.heard = [passed.distance, passed.cost]),
    );
  });
  await player.drag("Hero", [6, 2]);
  expect(await cellOf(player, "Hero")).toEqual([6, 2]);
  expect(await heard(player)).toEqual([15, 20]);
});

test("a shut door stops feet and eyes; the HUD is for owners", async ({ foundry }) => {
  const scene = {
    tokens: [...tokens, token(orc, [1, 1], { name: "Lurker", hidden: true })],
    walls: [door([4, 0], [4, 8])],
  };
  const player = await (await foundry({ actors, scene })).join("player");
  await expect(player.token("Orc")).toBeHidden();
  await player.drag("Hero", [7, 2]);
  expect(await cellOf(player, "Hero")).toEqual([3, 2]);
  await player.page.locator(".door-control").click();
  await player.target("Orc");
  expect(await player.evaluate(() => game.user.targets.first().name)).toBe("Orc");
  await expect(player.token("Lurker")).toBeHidden();
  await record(player, "renderTokenHUD");
  await expect(await player.openHud("Orc")).toHaveCount(0);
  await expect((await player.openHud("Hero")).locator(".col.right")).toBeVisible();
  expect(await heard(player)).toEqual(["renderTokenHUD"]);
});

test("#hud follows the stage, and what a module draws is SVG until the next redraw", async ({
  foundry,
}) => {
  const gm = await (await foundry({ actors, scene: { tokens } })).join("gm");
  const expected = await gm.evaluate(() => {
    const pin = document.getElementById("hud").appendChild(document.createElement("div"));
    Object.assign(pin, {
      id: "pin",
      style: "position: absolute; left: 700px; top: 600px; width: 10px; height: 10px",
    });
    canvas.interface.grid.addHighlightLayer("lit");
    canvas.interface.grid.highlightPosition("lit", { x: 700, y: 700 });
    canvas.tokens.placeables[0].addChild(new PIXI.Text("flanked")).name = "badge";
    canvas.pan({ x: 900, y: 800, scale: 2 });
    return canvas.clientCoordinatesFromCanvas({ x: 700, y: 600 });
  });
  expect(await gm.page.locator("#pin").boundingBox()).toEqual({
    ...expected,
    width: 20,
    height: 20,
  });
  const drawn = gm.page.locator('[data-name="lit"] polygon, [data-name="badge"], #pin');
  await expect(drawn).toHaveCount(3);
  await gm.evaluate(async () => void (await canvas.draw()));
  await expect(drawn).toHaveCount(0);
});

for (const [name, type] of Object.entries({ hex: 4, gridless: 0 })) {
  test(`a token can be dragged on a ${name} map`, async ({ foundry }) => {
    const gm = await (await foundry({ actors, scene: { tokens, grid: { type } } })).join("gm");
    await gm.evaluate(() =>
      Hooks.on(
        "moveToken",
        (_token, { passed }) => (globalThis.heard = [Math.round(passed.distance)]),
      ),
    );
    await gm.drag("Hero", [2, 6]);
    expect(await heard(gm)).toEqual([20]);
  });
}

for (const shape of ["v13", "v14"]) {
  test(`${shape}: each waypoint of a drag is an update of its own`, async ({ foundry }) => {
    const gm = await (
      await foundry({ actors, scene: { tokens }, shape, settings: { "core.gridDiagonals": 4 } })
    ).join("gm");
    await record(gm);
    await gm.evaluate(() =>
      Hooks.on("moveToken", (_token, { history, passed, pending, chain }) =>
        globalThis.heard.push([history.distance, passed.distance, pending.distance, chain.length]),
      ),
    );
    await gm.drag("Hero", [3, 3], [4, 4], [4, 6]);
    expect(await heard(gm)).toEqual([
      [0, 5, 20, 0],
      [5, 10, 10, 1],
      [15, 10, 0, 2],
    ]);
    const resolvedAt = await gm.evaluate(async () => {
      const hero = canvas.scene.tokens.getName("Hero");
      await hero.move([{ x: 1000, checkpoint: true }, { x: 1100 }]);
      return hero._source.x;
    });
    expect(resolvedAt).toBe(shape === "v13" ? 1000 : 1100);
  });
}

test("a box selects tokens, a tool can be added, and everyone follows the active scene", async ({
  foundry,
}) => {
  const world = await foundry({
    actors,
    scenes: [{ tokens }, { name: "Cave", tokens: [token(hero, [1, 1])] }],
  });
  const [gm, player] = [await world.join("gm"), await world.join("player")];
  await gm.page.mouse.move(60, 150);
  await gm.page.mouse.down();
  await gm.page.mouse.move(900, 700);
  await gm.page.mouse.up();
  await gm.evaluate(() => {
    const onChange = () => (globalThis.heard = canvas.tokens.controlled.map(({ name }) => name));
    Hooks.on(
      "getSceneControlButtons",
      ({ tokens: { tools } }) =>
        (tools.count = {
          name: "count",
          title: "Count",
          icon: "fa-solid fa-list",
          button: true,
          onChange,
        }),
    );
    ui.controls.render({ reset: true });
  });
  await gm.page.getByRole("button", { name: "Count" }).click();
  expect(await heard(gm)).toEqual(["Hero", "Orc"]);
  await gm.evaluate(async () => void (await game.scenes.getName("Cave").activate()));
  await expect(player.token("Orc")).toHaveCount(0);
  await player.drag("Hero", [1, 3]);
  expect(await cellOf(player, "Hero")).toEqual([1, 3]);
});
