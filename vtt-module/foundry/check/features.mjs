/** The module's features. One that needs an API which is missing stays off; the rest work. */

import { t } from "../../scripts/text.mjs";
import { D20_ROLLS } from "../dnd5e/d20.mjs";
import { DAMAGE } from "../dnd5e/damage.mjs";
import { DIAGONALS } from "../dnd5e/diagonals.mjs";
import { EXPERIENCE } from "../dnd5e/experience.mjs";
import { PASSING } from "../dnd5e/passing.mjs";
import { RESOLVE } from "../dnd5e/resolve.mjs";
import { DND5E } from "../dnd5e/system.mjs";
import { USING } from "../dnd5e/using.mjs";
import { EDITS } from "../gm/edits.mjs";
import { RELAY } from "../gm/relay.mjs";
import { TURNS } from "../gm/turns.mjs";
import { guarded, warnOnce } from "../notices.mjs";
import { HUD } from "../screen/hud.mjs";
import { OVERLAY } from "../screen/overlay.mjs";
import { PICKING } from "../screen/picking.mjs";
import { TRACKER } from "../screen/tracker.mjs";
import { chosenGame } from "../settings.mjs";
import { system } from "../systems/index.mjs";

export function features() {
  const inDnd5e = [D20_ROLLS, DAMAGE, USING, RESOLVE, EXPERIENCE, PASSING, TURNS];
  return [
    ...[RELAY, HUD, OVERLAY, PICKING, EDITS],
    ...(chosenGame() === "dnd5e" ? [DIAGONALS] : []),
    ...(system() === DND5E ? inDnd5e : [TRACKER]),
  ];
}

/**
 * Whether there is such a member. The last one is not read, since it may be a getter.
 * @param {unknown} root
 * @param {string} path
 * @returns {boolean}
 */
export function has(root, path) {
  const [first, ...rest] = path.split(".");
  if (first === "*") return Object.values(Object(root)).every((each) => has(each, rest.join(".")));
  if (!(first in Object(root))) return false;
  return !rest.length || has(Reflect.get(Object(root), first), rest.join("."));
}

/** @param {string[]} needs */
export function missingFrom(needs) {
  return needs.filter((path) => !has(globalThis, path));
}

/** @param {import("../foundry.js").Feature} feature */
function startFeature({ start, hooks = {} }) {
  start?.();
  for (const [name, listener] of Object.entries(hooks))
    Hooks.on(/** @type {Hooks.HookName} */ (name), guarded(/** @type {any} */ (listener)));
}

export function startFeatures() {
  for (const feature of features()) {
    const { id, needs } = feature;
    const missing = missingFrom(needs);
    if (!missing.length) guarded(startFeature)(feature);
    else
      warnOnce(t("foundry.feature_unavailable", { feature: t(`foundry.feature.${id}`), missing }));
  }
}
