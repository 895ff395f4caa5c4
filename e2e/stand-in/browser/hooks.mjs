import { DOCUMENT_TYPES } from "../common/schema.mjs";
import { fault, strict } from "../common/strict.mjs";
import { DND5E_HOOKS } from "./dnd5e/hook-names.mjs";

const words = (text) => text.trim().split(/\s+/);
const combine = (verbs, nouns) => words(verbs).flatMap((verb) => nouns.map((noun) => verb + noun));

const CORE = words(`
  init i18nInit setup ready error userConnected clientSettingChanged createSetting updateSetting
  canvasInit canvasReady canvasPan canvasTearDown sightRefresh
  drawToken refreshToken destroyToken controlToken hoverToken targetToken preMoveToken moveToken
  stopToken pauseToken recordToken modifyTokenAttribute getSceneControlButtons
  combatStart combatTurn combatRound combatTurnChange renderChatMessageHTML`);

const APPLICATIONS = words(`
  ApplicationV2 DialogV2 DocumentSheetV2 ActorSheetV2 BaseActorSheet CharacterActorSheet
  NPCActorSheet JournalEntrySheet BasePlaceableHUD TokenHUD HeadsUpDisplayContainer ChatLog
  CombatTracker SceneControls SettingsConfig RollConfigurationDialog D20RollConfigurationDialog
  AttackRollConfigurationDialog SkillToolRollConfigurationDialog DamageRollConfigurationDialog
  ActivityUsageDialog BaseRestDialog Application ActorSheet`);

const KNOWN = new Set([
  ...CORE,
  ...DND5E_HOOKS,
  ...combine("preCreate create preUpdate update preDelete delete", [
    ...DOCUMENT_TYPES,
    "ActorDelta",
  ]),
  ...combine("render close", APPLICATIONS),
]);

const listeners = new Map();
let lastId = 0;

function check(name) {
  const modulesOwn = game.modules.has(name.split(".")[0]) && name.includes(".");
  if (!KNOWN.has(name) && !modulesOwn) fault(`unknown hook ${name}`);
}

/** As in Foundry, a listener that throws does not stop the others, and a promise is not awaited. */
export function fire(name, args, cancellable = false) {
  for (const { id, listener, once } of listeners.get(name) ?? []) {
    if (once) Hooks.off(name, id);
    try {
      if (listener(...args) === false && cancellable) return false;
    } catch (error) {
      reportError(error);
    }
  }
  return true;
}

export const Hooks = strict("Hooks", {
  on(name, listener, { once = false } = {}) {
    check(name);
    listeners.set(name, [...(listeners.get(name) ?? []), { id: ++lastId, listener, once }]);
    return lastId;
  },
  once: (name, listener) => Hooks.on(name, listener, { once: true }),
  off(name, which) {
    check(name);
    listeners.set(
      name,
      (listeners.get(name) ?? []).filter(({ id, listener }) => id !== which && listener !== which),
    );
  },
  call(name, ...args) {
    check(name);
    return fire(name, args, true);
  },
  callAll(name, ...args) {
    check(name);
    return fire(name, args);
  },
});
