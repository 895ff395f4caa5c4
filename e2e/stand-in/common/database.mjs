import { EMBEDDED, WORLD_COLLECTIONS } from "./schema.mjs";
import { deepClone, mergeObject, objectsEqual } from "./utils.mjs";

const ACTOR_LISTS = Object.values(EMBEDDED.Actor);
export const byId = (list, id) => list.find((entry) => entry._id === id);

/** The actor of an unlinked token: the world's actor with the token's delta laid over it. */
export function syntheticSource(world, token) {
  const base = byId(world.actors, token.actorId);
  if (!base) return undefined;
  const source = mergeObject(base, deepClone(token.delta), { inplace: false });
  for (const field of ACTOR_LISTS) {
    const entries = [...base[field], ...(token.delta[field] ?? [])];
    const latest = new Map(entries.map((entry) => [entry._id, deepClone(entry)]));
    source[field] = [...latest.values()].filter((entry) => !entry._tombstone);
  }
  return source;
}

export function listOf(world, parent, type) {
  if (!parent) return world[WORLD_COLLECTIONS[type]];
  if (parent.type === "Token") return [syntheticSource(world, parent.source)].filter(Boolean);
  return parent.source[EMBEDDED[parent.type][type]];
}

/** The documents that a uuid passes through, outermost first. */
export function lineage(world, uuid) {
  const chain = [];
  for (const [, type, id] of (uuid ?? "").matchAll(/(\w+)\.(\w+)/g)) {
    const source = byId(listOf(world, chain.at(-1), type), id);
    if (!source) throw new Error(`${type} "${id}" does not exist!`);
    chain.push({ type, source });
  }
  return chain;
}

function storeListsInDelta(world, token, actor) {
  const base = byId(world.actors, token.actorId);
  for (const field of ACTOR_LISTS) {
    const changed = actor[field].filter(
      (entry) => !objectsEqual(entry, byId(base[field], entry._id)),
    );
    const removed = base[field].filter(({ _id }) => !byId(actor[field], _id));
    token.delta[field] = [...changed, ...removed.map(({ _id }) => ({ _id, _tombstone: true }))];
  }
}

/** The server and every client run this on their own copy of the world, in the same order. */
export function applyOperation(world, { action, type, parentUuid, data }) {
  const chain = lineage(world, parentUuid);
  const token = chain[1]?.type === "Token" ? chain[1].source : null;
  const list = listOf(world, chain.at(-1), type);
  for (const { _id, ...fields } of deepClone(data)) {
    const target = token && type === "Actor" ? token.delta : byId(list, _id);
    if (action === "create") list.push({ _id, ...fields });
    else if (action === "update") mergeObject(target, fields, { performDeletions: true });
    else list.splice(list.indexOf(target), 1);
  }
  if (token && chain[2]) storeListsInDelta(world, token, chain[2].source);
}
