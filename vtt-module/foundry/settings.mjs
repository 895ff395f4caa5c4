/** The module's settings. All of them belong to the world, so only a GM can change them. */

import { FORMAT, refuseNewer } from "./world/flags.mjs";

/** @import { Data, GameId } from "../scripts/types.js" */

/** @type {GameId | undefined} */
let gameId;

/** @param {string} key */
const labels = (key) => ({
  name: `PYRULES.foundry.setting.${key}.name`,
  hint: `PYRULES.foundry.setting.${key}.hint`,
});

export function registerSettings() {
  game.settings.register("pyrules", "game", {
    ...labels("game"),
    scope: "world",
    config: true,
    requiresReload: true,
    type: String,
    default: "auto",
    choices: {
      auto: "PYRULES.foundry.setting.game.auto",
      dnd5e: "PYRULES.dnd5e.name",
      nwod: "PYRULES.nwod.name",
    },
  });
  game.settings.register("pyrules", "packs", {
    ...labels("packs"),
    scope: "world",
    config: true,
    requiresReload: true,
    type: String,
    default: "",
  });
  game.settings.register("pyrules", "patience", {
    ...labels("patience"),
    scope: "world",
    config: true,
    type: Number,
    default: 60,
  });
  game.settings.register("pyrules", "rules", {
    scope: "world",
    config: false,
    type: Object,
    default: { format: FORMAT },
  });
}

/**
 * A button among the settings. Foundry wants an application for it; ours opens a panel instead.
 * @param {string} key
 * @param {{icon: string, restricted: boolean}} look
 * @param {() => unknown} open
 */
export function registerButton(key, look, open) {
  class Opener extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await open();
      return this;
    }
  }
  const label = `PYRULES.foundry.setting.${key}.label`;
  game.settings.registerMenu("pyrules", key, { ...labels(key), ...look, label, type: Opener });
}

/**
 * It holds until the page is reloaded, since Python has loaded only this game.
 * @returns {GameId}
 */
export function chosenGame() {
  const chosen = game.settings.get("pyrules", "game");
  const suited = game.system.id === "dnd5e" ? "dnd5e" : "nwod";
  return (gameId ??= chosen === "dnd5e" || chosen === "nwod" ? chosen : suited);
}

export function chosenPacks() {
  const addresses = game.settings.get("pyrules", "packs").split(/[,;\n]/);
  return addresses.map((address) => address.trim()).filter(Boolean);
}

/** Each game's options, and the diagonal rule that the world had before. */
export function storedRules() {
  const rules = game.settings.get("pyrules", "rules");
  refuseNewer(rules, "pyrules.rules");
  return rules;
}

/** @param {Data} changes */
export function storeRules(changes) {
  return game.settings.set("pyrules", "rules", { ...storedRules(), ...changes, format: FORMAT });
}
