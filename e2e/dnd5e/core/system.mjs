/**
 * Served in place of the stand-in's imitation of dnd5e. It adds to the stand-in's core what the
 * real system needs, and loads that system as it is.
 */

import "../../../handlebars.js";
import { Collection } from "../../stand-in/browser/collection.mjs";
import { Container } from "../../stand-in/browser/canvas/pixi.mjs";
import { TokenLayer } from "../../stand-in/browser/canvas/token-layer.mjs";
import { expandObject } from "../../stand-in/common/utils.mjs";
import * as documents from "./documents.mjs";
import * as fields from "./fields.mjs";
import { DataModel, TypeDataModel } from "./models.mjs";
import { extendPrimitives } from "./primitives.mjs";
import { Roll } from "./roll.mjs";
import { HandlebarsApplicationMixin, loadTemplates, renderTemplate } from "./templates.mjs";
import * as terms from "./terms.mjs";
import * as utils from "./utils.mjs";

// The system's listeners for these set up its sheets, sidebar and migrations.
const SKIPPED_HOOKS = /^(setup|ready|render\w+)$/;
const INERT_GLOBALS = [
  "Application",
  "Color",
  "Dialog",
  "FormApplication",
  "RegionBehavior",
  "RollTable",
];

const fetchJson = async (path) => (await fetch(`systems/dnd5e/${path}`)).json();

/** Stands for any class, function or namespace of core's interface, and does nothing. */
function inert() {
  return orInert(function () {});
}

function orInert(members) {
  return new Proxy(members, {
    get(target, key, receiver) {
      if (key === Symbol.iterator) return () => [].values();
      if (key in target || typeof key === "symbol" || key === "then")
        return Reflect.get(target, key, receiver);
      return (target[key] = inert());
    },
  });
}

function extendFoundry() {
  const { Actor, Item, ChatMessage } = documents;
  for (const { prototype } of [Actor, Item, ChatMessage]) prototype.schema = undefined;
  const isSubclass = (child, parent) =>
    utils.isSubclass(child, parent) || (parent === DataModel && Boolean(child.documentName));
  const TextEditor = orInert({ enrichHTML: async (text) => text ?? "" });
  const { abstract, applications, canvas, data, helpers } = foundry;
  Object.assign(foundry.utils, utils, { isSubclass });
  Object.assign(abstract, { DataModel, TypeDataModel });
  Object.assign(foundry.dice, { Roll, terms });
  Object.assign(foundry.documents, documents, { BaseActor: Actor, BaseItem: Item });
  Object.assign(foundry.documents, {
    BaseChatMessage: ChatMessage,
    BaseUser: foundry.documents.User,
  });
  Object.assign(applications.api, { HandlebarsApplicationMixin });
  Object.assign(applications, {
    elements: orInert({ AdoptableHTMLElement: HTMLElement, AbstractFormInputElement: HTMLElement }),
    fields: {},
    handlebars: { loadTemplates, renderTemplate },
    sheets: orInert(applications.sheets),
    ux: orInert({ ...applications.ux, TextEditor: { implementation: TextEditor } }),
  });
  Object.assign(data, {
    fields,
    validators: { isValidId: (id) => /^[a-z\d]{16}$/i.test(id) },
    regionBehaviors: { RegionBehaviorType: TypeDataModel },
    CalendarData: DataModel,
    TerrainData: DataModel,
  });
  for (const name of ["containers", "placeables"]) canvas[name] = orInert(canvas[name]);
  const MODIFIER_KEYS = { ALT: "Alt", CONTROL: "Control", SHIFT: "Shift" };
  const MODIFIER_CODES = { Alt: [], Control: [], Shift: [] };
  helpers.interaction = orInert({ KeyboardManager: { MODIFIER_KEYS, MODIFIER_CODES } });
  helpers.media = { VideoHelper: { hasVideoExtension: () => false } };
  for (const name of ["applications", "canvas", "data", "documents", "helpers"])
    foundry[name] = orInert(foundry[name]);
  foundry.appv1 = inert();
  Object.assign(globalThis, documents, { Collection, Roll });
  Object.assign(globalThis, { fromUuid: utils.fromUuid, fromUuidSync: utils.fromUuidSync });
  for (const name of INERT_GLOBALS) globalThis[name] = inert();
  globalThis.FormApplication._customElements = [];
}

function extendConfig() {
  const typed = () => ({ dataModels: {}, typeLabels: {}, typeIcons: {} });
  for (const name of ["ActiveEffect", "Actor", "ChatMessage", "Item", "RegionBehavior"])
    CONFIG[name] = { ...CONFIG[name], ...typed() };
  for (const name of ["Adventure", "CombatantGroup", "Note", "fontDefinitions", "time", "ui", "ux"])
    CONFIG[name] = {};
  utils.mergeObject(CONFIG, {
    Actor: { $sheetFor: () => ({ rendered: false }) },
    Canvas: { detectionModes: {} },
    Dice: { rolls: [Roll], terms: { d: terms.Die }, rollModes: {} },
    Item: { compendiumIndexFields: [] },
    MeasuredTemplate: { defaults: {} },
    TextEditor: { enrichers: [] },
    compatibility: { excludePatterns: [] },
    compendium: { uuidRedirects: {} },
  });
  for (const label of Object.values(CONST.DICE_ROLL_MODES))
    CONFIG.Dice.rollModes[label] = { label };
  const { actions } = CONFIG.Token.movement;
  for (const name of ["fly", "swim", "climb", "burrow", "crawl", "jump"])
    actions[name] = { ...actions.walk };
  Object.assign(CONST, {
    BASE_DOCUMENT_TYPE: "base",
    REGION_EVENTS: {},
    DEFAULT_TOKEN: "",
    TEXT_ANCHOR_POINTS: {},
  });
}

function extendGame(manifest) {
  Object.assign(game.system, manifest);
  Object.assign(game, { packs: new Collection(), keybindings: { register() {}, get: () => [] } });
  Object.assign(game, { compendiumArt: {}, time: { worldTime: 0, advance() {} } });
  game.world.flags = {};
  ui.items = { render() {} };
  foundry.documents.User.prototype.can = () => true;
  Container.prototype.createScrollingText = () => {};
  const localize = game.i18n.localize.bind(game.i18n);
  game.i18n.localize = (key) => key && localize(key);
  const read = game.settings.get.bind(game.settings);
  game.settings.get = (namespace, key) => {
    const value = read(namespace, key);
    const { type } = game.settings.settings.get(`${namespace}.${key}`);
    if (type instanceof fields.DataField) return type.initialize(type.clean(value ?? undefined));
    return utils.isSubclass(type, DataModel) ? new type(value ?? {}) : value;
  };
  Object.defineProperty(TokenLayer.prototype, "quadtree", {
    get() {
      const getObjects = (_area, { collisionTest }) =>
        new Set(this.placeables.filter((t) => collisionTest({ t })));
      return { getObjects };
    },
  });
}

export async function install() {
  extendPrimitives();
  extendFoundry();
  extendConfig();
  extendGame(await fetchJson("system.json"));
  const strings = expandObject(await fetchJson("lang/en.json"));
  Hooks.once("i18nInit", () => utils.mergeObject(game.i18n.translations, strings));

  const { on } = Hooks;
  Hooks.on = (name, ...rest) => SKIPPED_HOOKS.test(name) || on(name, ...rest);
  await import("../../../systems/dnd5e/dnd5e.mjs");
  Hooks.on = on;
  // They are kept in compendiums, and there are none here.
  dnd5e.registry.spellLists.register = () => {};
}
