/** What the module adds to the system's own roll prompts and chat messages. */

import { el } from "../../scripts/ui/dom.mjs";
import { drawSteps } from "../../scripts/ui/working.mjs";
import { seatAt } from "../seats.mjs";
import { asFlags, stored } from "../world/flags.mjs";
import { drawRescue } from "./spending.mjs";

/** @import { Data } from "../../scripts/types.js" */
/** @import { Child } from "../../scripts/ui/dom.mjs" */

/**
 * @param {Data} message  The configuration of a roll's message, before it is made.
 * @param {Data} notes
 */
export function noteOn(message, notes) {
  foundry.utils.setProperty(message, "data.flags.pyrules", asFlags("notes", notes).pyrules);
}

/** @param {ChatMessage} message */
export function drawNotes(message) {
  const { scene: id, steps, token } = stored(message, "notes");
  const scene = game.scenes.get(id);
  if (!scene) return null;
  const notes = steps ? drawSteps(seatAt(scene), steps) : drawRescue(message, { scene, token });
  return notes && el("div", { class: "pyrules pyrules-notes" }, notes);
}

/**
 * The prompt is drawn again with every change, so what was added before is replaced.
 * @param {HTMLElement} prompt
 * @param {...Child} content
 */
export function showInPrompt(prompt, ...content) {
  const notes = el("div", { class: "pyrules pyrules-notes" }, content);
  const [old, buttons] = [".pyrules-notes", ".dialog-buttons"].map((at) =>
    prompt.querySelector(at),
  );
  if (old) old.replaceWith(notes);
  else if (buttons) buttons.before(notes);
  else (prompt.querySelector(".window-content") ?? prompt).append(notes);
}
