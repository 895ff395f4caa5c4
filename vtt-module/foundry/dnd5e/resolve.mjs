/** Resolve and its log, on a character's sheet. */

import { words } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { started } from "../rules.mjs";
import { findActor, clientFor } from "../clients.mjs";

/** @import { Text } from "../../scripts/types.js" */

/**
 * @param {Actor} actor
 * @param {HTMLElement} sheet
 */
async function showResolve(actor, sheet) {
  await started.catch(() => {});
  const whose = actor.testUserPermission(game.user, "OBSERVER") && findActor(actor);
  const old = sheet.querySelector(".pyrules-resolve");
  old?.remove();
  if (!whose) return;
  const { standing, log = [] } = clientFor(whose.scene).query("resolve", { token: whose.token });
  if (!standing) return;
  const look = { class: "pyrules pyrules-notes pyrules-resolve", open: old?.hasAttribute("open") };
  const entries = log.map((entry) => el("li", {}, words(entry)));
  const home = sheet.querySelector(".sidebar .stats") ?? sheet.querySelector(".window-content");
  home?.append(el("details", look, el("summary", {}, words(standing)), el("ol", {}, entries)));
}

/** @type {import("../foundry.js").Feature} */
export const RESOLVE = {
  id: "resolve",
  needs: ["foundry.applications.sheets.ActorSheetV2"],
  // Core's hook, since other modules' sheets, such as Tidy5e's, do not extend the system's.
  hooks: { renderActorSheetV2: ({ actor }, sheet) => showResolve(actor, sheet) },
};
