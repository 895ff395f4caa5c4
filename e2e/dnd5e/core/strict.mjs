/** Served in place of the stand-in's: the real system looks for members that core may not have. */

export const FAULT = "stand-in: ";
export const DEPRECATED = "deprecated: ";

export function fault(message) {
  if (/^(unknown hook|unknown field|the type of the menu)/.test(message)) return;
  console.error(FAULT + message);
  throw new Error(FAULT + message);
}

export const deprecated = (message) => console.warn(DEPRECATED + message);
export const guard = (base) => base;
export const strict = (_label, members) => members;
export class Strict {}
