/** Tells whoever is listening that something the rules read has changed. */

import { guarded } from "../notices.mjs";
import { forgetSheets } from "./sheets.mjs";

/** @typedef {"map" | "data" | "view"} Extent  A change of `view` is one that Python cannot see. */

const GEOMETRY = ["grid", "width", "height", "padding", "background", "shiftX", "shiftY"];

/** @type {((extent: Extent) => void)[]} */
const listeners = [];

/** @param {(extent: Extent) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Extent} extent */
export function announce(extent) {
  for (const listener of listeners) listener(extent);
}

/**
 * Gives a function that has `draw` run once before the next frame, however often it is called.
 * @param {() => void} draw
 */
export function beforeNextFrame(draw) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      guarded(draw)();
    });
  };
}

/** @param {Actor | Item | ActiveEffect} document */
function sheetChanged(document) {
  const holders = [document, document.parent, document.parent?.parent];
  const actor = holders.find((holder) => holder?.documentName === "Actor");
  if (!actor) return;
  forgetSheets(actor.id);
  announce("data");
}

function settingChanged() {
  forgetSheets();
  announce("data");
}

export function watchTheWorld() {
  for (const verb of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${verb}Actor`, sheetChanged);
    Hooks.on(`${verb}Item`, sheetChanged);
    Hooks.on(`${verb}ActiveEffect`, sheetChanged);
    Hooks.on(`${verb}Token`, (/** @type {TokenDocument} */ token) => {
      if (!token.actorLink && token.actorId) forgetSheets(token.actorId);
      announce("data");
    });
    Hooks.on(`${verb}Combat`, () => announce("data"));
    Hooks.on(`${verb}Combatant`, () => announce("data"));
    Hooks.on(`${verb}Wall`, () => announce("map"));
    Hooks.on(`${verb}ChatMessage`, () => announce("view"));
  }
  Hooks.on("updateScene", (_scene, changed) =>
    announce(GEOMETRY.some((field) => field in changed) ? "map" : "data"),
  );
  Hooks.on("createSetting", settingChanged);
  Hooks.on("updateSetting", settingChanged);
  Hooks.on("canvasReady", () => announce("view"));
}
