import { randomID } from "../common/utils.mjs";

const client = randomID();
const waiting = new Map();
const backlog = [];
let handlers = null;
let outbox = Promise.resolve();

export const userId = new URLSearchParams(location.search).get("user");

function receive(message) {
  if (message.kind !== "done")
    return handlers ? handlers[message.kind](message) : backlog.push(message);
  const { resolve, reject } = waiting.get(message.requestId);
  waiting.delete(message.requestId);
  return message.error ? reject(new Error(message.error)) : resolve();
}

/** Resolves with the world as it stands. Later changes wait until `listen` is called. */
export function connect() {
  return new Promise((resolve) => {
    const events = new EventSource(`events?user=${userId}&client=${client}`);
    events.onerror = () => events.close();
    events.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "world") resolve(message);
      else receive(message);
    };
  });
}

export function listen(byKind) {
  handlers = byKind;
  backlog.splice(0).forEach(receive);
}

/** Requests leave one at a time, so that they arrive in order as on a socket. */
export function request(message) {
  const requestId = randomID();
  const body = JSON.stringify({ ...message, requestId });
  return new Promise((resolve, reject) => {
    waiting.set(requestId, { resolve, reject });
    // A page that is closing loses what it had not yet sent, silently.
    outbox = outbox
      .then(() => fetch(`request?client=${client}`, { method: "POST", body }))
      .catch(() => {});
  });
}
