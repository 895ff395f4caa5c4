import { applyOperation, byId, lineage, listOf } from "../common/database.mjs";
import { permits } from "./permissions.mjs";

/** The running world: its documents, and the clients that are told of each change. */
export class Session {
  #clients = new Set();

  constructor(world) {
    this.world = world;
  }

  #online() {
    return [...new Set([...this.#clients].map((client) => client.userId))];
  }

  #tell(message, wanted = () => true) {
    for (const client of this.#clients) if (wanted(client)) client.send(message);
  }

  connect(client) {
    const { userId } = client;
    if (!this.#online().includes(userId)) this.#tell({ kind: "presence", userId, active: true });
    this.#clients.add(client);
    client.send({ kind: "world", world: this.world, online: this.#online() });
  }

  disconnect(client) {
    const { userId } = client;
    this.#clients.delete(client);
    if (!this.#online().includes(userId)) this.#tell({ kind: "presence", userId, active: false });
  }

  /** The answer travels on the sender's own stream, behind the change that it caused. */
  receive(clientId, { requestId, ...request }) {
    const sender = [...this.#clients].find((client) => client.id === clientId);
    if (!sender) return;
    try {
      const user = byId(this.world.users, sender.userId);
      if (request.kind === "modify") this.#modify(user, request);
      if (request.kind === "setting") this.#set(user, request);
      const relayed = ["socket", "targets", "query", "answer"].includes(request.kind);
      const wanted = (client) =>
        !relayed || (request.recipients?.includes(client.userId) ?? client !== sender);
      if (request.kind !== "ping" && this.#hasChannel(request))
        this.#tell({ ...request, userId: user._id }, wanted);
      sender.send({ kind: "done", requestId });
    } catch (error) {
      sender.send({ kind: "done", requestId, error: error.message });
    }
  }

  #hasChannel({ kind, channel }) {
    return (
      kind !== "socket" ||
      this.world.modules.some(({ id, socket }) => socket && channel === `module.${id}`)
    );
  }

  #set(user, { key, value, scope }) {
    if (scope === "world" && user.role < 3)
      throw new Error(`User ${user.name} lacks permission to update Setting [${key}]`);
    this.world.settings[scope === "user" ? `${user._id}:${key}` : key] = value;
  }

  #modify(user, operation) {
    const { action, type, parentUuid, data } = operation;
    const parents = lineage(this.world, parentUuid);
    const list = listOf(this.world, parents.at(-1), type);
    for (const changes of data) {
      const stored = byId(list, changes._id);
      if (action === "create" && stored) throw new Error(`The _id [${changes._id}] already exists`);
      if (action !== "create" && !stored)
        throw new Error(`${type} "${changes._id}" does not exist!`);
      if (
        !permits(this.world, user, { action, type, parents, source: stored ?? changes, changes })
      ) {
        throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${changes._id}]`);
      }
    }
    applyOperation(this.world, operation);
  }
}
