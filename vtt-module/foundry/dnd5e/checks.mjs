/** The system's own checks: tools that may not be tried, and rolls made before the rules are up. */

import { t } from "../../scripts/text.mjs";
import { guarded, notify, warnOnce } from "../notices.mjs";
import { isRunning, started } from "../rules.mjs";
import { findActor, formOf, seatAt } from "../seats.mjs";
import { isForAnAction } from "./rolls.mjs";

/** @import { Data } from "../../scripts/types.js" */

/**
 * A refused check opens the module's own form, which says why and lets the GM allow it.
 * @param {Data} config
 */
function gate({ subject, tool, target, rolls }) {
  const whose = !isForAnAction(rolls) && findActor(subject);
  const params = { tool, ...(Number.isInteger(target) && { dc: target }) };
  if (!whose || !formOf(whose, "dnd5e.trade", params)?.refusals.length) return true;
  seatAt(whose.scene).start("dnd5e.trade", whose.token, params);
  return false;
}

/** @type {import("../foundry.js").Feature} */
export const CHECKS = {
  id: "checks",
  needs: ["CONFIG.Actor.documentClass.prototype.rollToolCheck"],
  start() {
    let tell = () => notify(t("foundry.too_early"), "warn");
    started.catch(() => (tell = () => warnOnce(t("foundry.without_rules"))));
    Hooks.on("dnd5e.preRollD20Test", () => void (isRunning() || tell()));
    Hooks.on("dnd5e.preRollTool", guarded(gate));
  },
};
