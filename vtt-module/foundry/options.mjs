/** The house rules as this world has set them, less those that another module already plays. */

import { t } from "../scripts/text.mjs";
import { chosenGame, storedRules } from "./settings.mjs";
import { system } from "./systems/index.mjs";

/** @import { Data } from "../scripts/types.js" */

const COVER_MODULES = [
  "simplecover5e",
  "tokencover",
  "simbuls-cover-calculator",
  "levelsautocover",
];

/** @returns {Data} */
export function chosenOptions() {
  return { ...system().defaults, ...storedRules()[chosenGame()] };
}

/** @returns {Data} */
export function optionsInPlay() {
  const options = chosenOptions();
  return { ...options, off: [...(options.off ?? []), ...overlaps().map(({ rule }) => rule)] };
}

/** @param {string} rule */
export function isPlayed(rule) {
  return !optionsInPlay().off.includes(rule);
}

/** The rules that are left to other modules, each with the sentence that says so. */
export function overlaps() {
  if (chosenGame() !== "dnd5e") return [];
  const midi = midiRules();
  const rivals = [
    ...(midi.checkFlanking && midi.checkFlanking !== "off" ? [["D2", "midi-qol"]] : []),
    ...(midi.coverCalculation && midi.coverCalculation !== "none" ? [["D3", "midi-qol"]] : []),
    ...COVER_MODULES.filter(isActive).map((id) => ["D3", id]),
  ];
  return rivals.map(([rule, id]) => {
    const about = { rule: t(`rule.${rule}.name`), module: game.modules.get(id)?.title };
    return { rule, text: t("foundry.overlap", about) };
  });
}

/** @param {string} id */
function isActive(id) {
  return !!game.modules.get(id)?.active;
}

/** @returns {Data} */
function midiRules() {
  if (!isActive("midi-qol") || !game.settings.settings.has("midi-qol.ConfigSettings")) return {};
  const { optionalRulesEnabled, optionalRules } = game.settings.get("midi-qol", "ConfigSettings");
  return (optionalRulesEnabled !== false && optionalRules) || {};
}
