import { idOf } from "../builders/core.mjs";
import { cornerAt, gridOf, paddingOf } from "../common/layout.mjs";
import { MTA_SYSTEMS } from "../common/mta-data.mjs";
import { withDefaults } from "../common/schema.mjs";
import { duplicate, expandObject, mergeObject } from "../common/utils.mjs";

const USERS = { gm: 4, gm2: 4, player: 1, player2: 1, player3: 1 };
const GENERATIONS = { v13: 13, v14: 14 };

/** The top-left pixel of a token at [column, row], counted from the map's corner. */
export function place(scene, size, [column, row]) {
  const grid = gridOf(scene.grid);
  const padding = paddingOf(scene, grid);
  if (grid.isHexagonal) return cornerAt(grid, size, { i: row + padding.i, j: column + padding.j });
  return {
    x: Math.round(padding.x + column * grid.size),
    y: Math.round(padding.y + row * grid.size),
  };
}

function buildScene(world, { tokens = [], walls = [], ...fields }, index) {
  const name = fields.name ?? `Scene ${index + 1}`;
  const metric = MTA_SYSTEMS.includes(world.system) ? { grid: { distance: 1, units: "m" } } : {};
  const scene = withDefaults(
    world,
    "Scene",
    mergeObject({ _id: idOf(name), name, active: index === 0, ...metric }, fields),
  );
  const padding = paddingOf(scene, gridOf(scene.grid));
  const pixels = ([x, y]) =>
    [padding.x + x * scene.grid.size, padding.y + y * scene.grid.size].map(Math.round);
  scene.tokens = tokens.map(({ at, ...data }) => {
    const token = withDefaults(world, "Token", data);
    return at ? { ...token, ...place(scene, token, at) } : token;
  });
  if (new Set(scene.tokens.map(({ _id }) => _id)).size < tokens.length) {
    throw new Error(`${name}: give each token a name of its own`);
  }
  scene.walls = walls.map(({ from, to, ...data }, number) =>
    withDefaults(world, "Wall", {
      _id: idOf(`wall${number}`),
      c: [...pixels(from), ...pixels(to)],
      ...data,
    }),
  );
  return scene;
}

function buildCombat(world, initiatives) {
  const [scene] = world.scenes;
  const combatants = Object.entries(initiatives).map(([name, initiative]) => {
    const token = scene.tokens.find((candidate) => candidate.name === name);
    if (!token) throw new Error(`combat: no token is named "${name}"`);
    return {
      _id: idOf(`combatant ${name}`),
      tokenId: token._id,
      actorId: token.actorId,
      sceneId: scene._id,
      initiative,
    };
  });
  return withDefaults(world, "Combat", {
    _id: idOf("combat"),
    scene: scene._id,
    active: true,
    round: 1,
    turn: 0,
    combatants,
  });
}

export function buildWorld(manifest, options) {
  const { shape = "v13", system = "dnd5e", settings = {}, modules = [], combat } = options;
  const { actors = [], scene = {}, scenes = [scene] } = options;
  if (!GENERATIONS[shape]) throw new Error(`shape: "${shape}" is neither v13 nor v14`);
  const others = modules.map((entry) => (typeof entry === "string" ? { id: entry } : entry));
  const world = {
    generation: GENERATIONS[shape],
    system,
    settings: { ...settings },
    modules: [manifest, ...others].map((entry) => ({
      title: entry.id,
      version: "1.0.0",
      active: true,
      ...entry,
    })),
    items: [],
    combats: [],
    messages: [],
    journal: [],
  };
  const plain = (data) => expandObject(duplicate(data));
  world.actors = plain(actors).map((data) => withDefaults(world, "Actor", data));
  world.users = Object.entries(USERS).map(([name, role]) => {
    const _id = idOf(name);
    const character = world.actors.find((actor) => actor.ownership[_id] === 3)?._id ?? null;
    return withDefaults(world, "User", { _id, name, role, character });
  });
  world.scenes = plain(scenes).map((data, index) => buildScene(world, data, index));
  if (combat) world.combats.push(buildCombat(world, combat));
  return world;
}
