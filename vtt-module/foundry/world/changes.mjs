/** Tells whoever is listening that something the rules read has changed. */

import { guarded } from "../notices.mjs";
import { forgetSheets } from "./sheets.mjs";
import { forgetPieces } from "./source.mjs";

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

/**
 * @param {TokenDocument} token
 * @param {object} changes
 */
function tokenChanged(token, changes) {
  forgetPieces(token);
  if ("delta" in changes) forgetSheets(token.actorId);
  announce("data");
}

/**
 * @param {Scene} _scene
 * @param {object} changes
 */
function sceneChanged(_scene, changes) {
  const reshaped = GEOMETRY.some((field) => field in changes);
  if (reshaped) forgetPieces();
  announce(reshaped ? "map" : "data");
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
    Hooks.on(`${verb}Token`, tokenChanged);
    Hooks.on(`${verb}Combat`, () => announce("data"));
    Hooks.on(`${verb}Combatant`, () => announce("data"));
    Hooks.on(`${verb}Wall`, () => announce("map"));
    Hooks.on(`${verb}ChatMessage`, () => announce("view"));
  }
  Hooks.on("updateScene", sceneChanged);
  Hooks.on("createSetting", settingChanged);
  Hooks.on("updateSetting", settingChanged);
  Hooks.on("canvasReady", () => announce("view"));
}
