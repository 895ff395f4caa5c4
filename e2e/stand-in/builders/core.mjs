import { createHash } from "node:crypto";
import { mergeObject } from "../common/utils.mjs";

/** The id of whatever the builders made under this name, users included. */
export function idOf(name) {
  const hash = createHash("sha256").update(name).digest("hex");
  return `${name.replace(/[^a-zA-Z0-9]/g, "").slice(0, 8)}0${hash}`.slice(0, 16);
}

/** Lays a test's own fields, dotted or nested, over what a builder made. */
export const overlay = (made, fields) => mergeObject(made, fields, { inplace: false });

export const item = (name, type, system = {}, fields = {}) =>
  overlay({ _id: idOf(name), name, type, system }, fields);

export const status = (id) => ({ _id: idOf(id), name: id, statuses: [id] });

/** An actor with an `owner` gets friendly, linked tokens with sight; others get hostile, unlinked ones. */
export function actor(name, { type = "character", owner, statuses = [], ...fields } = {}) {
  const ownership = { default: 0, ...(owner && { [idOf(owner)]: 3 }) };
  const prototypeToken = owner
    ? { name, actorLink: true, disposition: 1, sight: { enabled: true } }
    : { name };
  return overlay(
    { _id: idOf(name), name, type, ownership, prototypeToken, effects: statuses.map(status) },
    fields,
  );
}

/** `at` is [column, row] from the map's corner. `of` may be null, for a token with no actor. */
export function token(of, at, fields = {}) {
  const name = fields.name ?? of.name;
  return overlay(
    { ...of?.prototypeToken, _id: idOf(`token ${name}`), name, actorId: of?._id ?? null, at },
    fields,
  );
}

export const wall = (from, to, fields = {}) => ({ from, to, ...fields });

export const door = (from, to, { open = false, ...fields } = {}) =>
  wall(from, to, { door: 1, ds: Number(open), ...fields });
