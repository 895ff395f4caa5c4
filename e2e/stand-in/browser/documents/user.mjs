import { CONST } from "../../common/constants.mjs";
import { fault } from "../../common/strict.mjs";
import { randomID } from "../../common/utils.mjs";
import { request } from "../connection.mjs";
import { Document } from "./document.mjs";

const queries = new Map();

class UserTargets extends Set {
  get ids() {
    return [...this].map((token) => token.id);
  }
}

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new UserTargets();

  get isGM() {
    return this.hasRole("ASSISTANT");
  }
  get isSelf() {
    return this.id === game.userId;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  set character(_id) {}

  hasRole(role) {
    return this.role >= (typeof role === "string" ? CONST.USER_ROLES[role] : role);
  }
  getUserLevel(user) {
    return user === this ? 3 : 0;
  }

  /** Without a timeout, a query that nobody answers never settles. */
  async query(name, data, { timeout } = {}) {
    if (!(name in CONFIG.queries)) fault(`User query '${name}' is not registered`);
    if (!this.active) throw new Error(`User [${this.id}] is not active`);
    const queryId = randomID();
    return new Promise((resolve, reject) => {
      queries.set(queryId, { resolve, reject });
      if (timeout) setTimeout(() => reject(new Error("operation has timed out")), timeout);
      request({ kind: "query", recipients: [this.id], queryId, name, data, timeout });
    });
  }
}

export async function receiveQuery({ queryId, name, data, timeout, userId }) {
  const options =
    game.release.generation >= 14 ? { timeout, user: game.users.get(userId) } : { timeout };
  const answer = { kind: "answer", recipients: [userId], queryId };
  try {
    answer.value = await CONFIG.queries[name](data, options);
  } catch (error) {
    answer.failure = error.message;
  }
  await request(answer);
}

export function receiveAnswer({ queryId, value, failure }) {
  if (failure === undefined) queries.get(queryId)?.resolve(value);
  else queries.get(queryId)?.reject(new Error(failure));
  queries.delete(queryId);
}

export function receivePresence({ userId, active }) {
  const user = game.users.get(userId);
  user.active = active;
  if (!active) canvas.tokens.$setTargets(user, []);
  ui.players.render();
  Hooks.callAll("userConnected", user, active);
}
