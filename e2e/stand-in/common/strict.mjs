export const FAULT = "stand-in: ";
export const DEPRECATED = "deprecated: ";

/** Logs as well as throws, so that a `catch` in the module cannot hide it from the test. */
export function fault(message) {
  console.error(FAULT + message);
  throw new Error(FAULT + message);
}

export const deprecated = (message) => console.warn(DEPRECATED + message);

// `await` and JSON.stringify probe any object for these. `$` marks the stand-in's own members.
const isProbe = (key) =>
  typeof key === "symbol" || key === "then" || key === "toJSON" || key.startsWith("$");

/** The end of a prototype chain: a read that gets this far has found no member. */
export function guard(base, label) {
  return new Proxy(Object.create(base), {
    get(target, key, receiver) {
      if (key in target || isProbe(key)) return Reflect.get(target, key, receiver);
      if (receiver.$absent?.includes(key)) return undefined;
      const owner = typeof receiver === "function" ? receiver : receiver.constructor;
      return fault(`unknown member ${label ?? owner.name}.${key}`);
    },
  });
}

/** `absent` names members of another version or system, which read as undefined. */
export function strict(label, members, absent = []) {
  Object.defineProperty(members, "$absent", { value: absent });
  return Object.setPrototypeOf(members, guard(Object.prototype, label));
}

export class Strict {}
Object.setPrototypeOf(Strict.prototype, guard(Object.prototype));
Object.setPrototypeOf(Strict, guard(Function.prototype));
