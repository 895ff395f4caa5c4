/** 5-10-5 is a setting of Foundry's own, which D1's switch turns on, and back to what it was. */

import { t } from "../../scripts/text.mjs";
import { guarded, notify } from "../notices.mjs";
import { isPlayed } from "../options.mjs";
import { started } from "../rules.mjs";
import { storeRules, storedRules } from "../settings.mjs";

let queue = Promise.resolve();

/** It acts once for each flip of the switch, so a GM who picks another rule by hand keeps it. */
async function followSwitch() {
  const { ALTERNATING_1 } = CONST.GRID_DIAGONALS;
  const before = storedRules().diagonalsBefore ?? null;
  const now = game.settings.get("core", "gridDiagonals");
  if (!game.user.isActiveGM || isPlayed("D1") === (before !== null)) return;
  await storeRules({ diagonalsBefore: before === null ? now : null });
  if (before === null && now !== ALTERNATING_1) {
    await game.settings.set("core", "gridDiagonals", ALTERNATING_1);
    notify(t("foundry.diagonals"), "info", true);
  } else if (before !== null && now === ALTERNATING_1) {
    await game.settings.set("core", "gridDiagonals", before);
  }
}

async function redrawIfStale() {
  const { grid, ready } = canvas;
  const wanted = game.settings.get("core", "gridDiagonals");
  if (ready && grid instanceof foundry.grid.SquareGrid && grid.diagonals !== wanted)
    await canvas.draw();
}

/** @type {import("../foundry.js").Feature} */
export const DIAGONALS = {
  id: "diagonals",
  needs: ["CONST.GRID_DIAGONALS.ALTERNATING_1", "foundry.grid.SquareGrid", "canvas.draw"],
  start() {
    const settle = guarded(() => (queue = queue.catch(() => {}).then(followSwitch)));
    const changed = (/** @type {{key: string}} */ { key }) => {
      if (key === "core.gridDiagonals") guarded(redrawIfStale)();
      if (key === "pyrules.rules") settle();
    };
    Hooks.on("createSetting", changed);
    Hooks.on("updateSetting", changed);
    started.then(settle, () => {});
  },
};
