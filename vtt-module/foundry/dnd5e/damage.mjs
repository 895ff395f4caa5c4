/** The system's own damage and healing rolls, and the damage that it applies. */

import { noteDamage } from "../gm/edits.mjs";
import { whole } from "../world/numbers.mjs";
import { Advice, targetsOf } from "./advice.mjs";
import { showInPrompt } from "./notes.mjs";
import { damageIn } from "./rolls.mjs";
import { userOf } from "./using.mjs";

/** @import { Data } from "../../scripts/types.js" */
/** @import { Message5e, Roll5e } from "../foundry.js" */

/** @type {WeakMap<object, Advice>} By the roll's configuration. */
const underWay = new WeakMap();
/** @type {Message5e | undefined} dnd5e 5.2 does not say whose damage it is, so the last click must. */
let inUse;

/**
 * The dice, and whether it is critical, are known only once the rolls have been built.
 * @type {(config: Data, rolls: Roll5e[]) => Advice | undefined}
 */
function adviceOn(config, rolls) {
  const { type, item } = config.subject ?? {};
  const whose = ["attack", "heal"].includes(type) && rolls.length && userOf(config.subject);
  if (!whose || config.pyrulesAction) return undefined;
  const parts = rolls.map(({ dice, options }) => ({
    type: options.type || "none",
    dice: dice.map((die) =>
      [Reflect.get(die.options, "baseNumber") ?? die.number, die.faces].map((n) => whole(n)),
    ),
  }));
  const facts =
    type === "heal"
      ? { kind: "healing", targets: targetsOf(whose) }
      : { kind: "damage", item: item.id, parts, critical: !!rolls[0].options.isCritical };
  const advice = new Advice(whose, { ...facts, waived: underWay.get(config)?.facts.waived ?? [] });
  underWay.set(config, advice);
  return advice;
}

/** @type {(rolls: Roll5e[], config: Data, dialog: Data, message: Data) => void} */
function modify(rolls, config, _dialog, message) {
  const advice = adviceOn(config, rolls);
  const { times = null, added = [] } = advice?.said ?? {};
  for (const roll of times === null ? [] : rolls) {
    Object.assign((roll.options.critical ??= {}), { multiplier: times, powerfulCritical: false });
    if (roll.options.isCritical) roll.configureDamage();
    else for (const die of roll.dice) die.alter(Number(times), 0);
  }
  for (const { points, type } of added) {
    const { properties } = rolls[0].options;
    rolls.push(new dnd5e.dice.DamageRoll(String(points), {}, { type, properties }));
  }
  advice?.noteOn(message);
}

/** @param {Event} event  A message's context menu leaves that message in use. */
function noteMessage({ target }) {
  if (!(target instanceof Element) || target.closest("#context-menu")) return;
  const id = target.closest("[data-message-id]")?.getAttribute("data-message-id");
  inUse = /** @type {Message5e | undefined} */ (game.messages.get(id ?? ""));
}

/**
 * The message that damage is applied from. Midi-QOL 13 names only the actor that dealt it.
 * @param {Data} options
 * @returns {Message5e | undefined}
 */
function originOf({ originatingMessage, midi, isDelta }) {
  if (originatingMessage || !midi) return originatingMessage ?? (isDelta ? inUse : undefined);
  return /** @type {Message5e[]} */ (game.messages.contents).findLast(
    (message) => message.getAssociatedActivity()?.actor?.uuid === midi.sourceActorUuid,
  );
}

/**
 * The system updates the actor next, and that update is what the GM's client reports.
 * @type {(actor: Actor, amount: number, updates: Data, options: Data) => void}
 */
function noteBlow(actor, amount, updates, options) {
  if (amount <= 0) return;
  const blow = { amount: whole(amount), ...attackOn(actor, originOf(options)) };
  noteDamage(actor, updates["system.attributes.hp.value"], blow);
}

/** @type {(actor: Actor, message?: Message5e) => Data | undefined} */
function attackOn(actor, message) {
  if (message?.getAssociatedActivity()?.type !== "attack") return undefined;
  const scene = game.scenes.get(message.speaker.scene ?? "");
  const attacker = scene?.tokens.get(message.speaker.token ?? "");
  const struck = scene?.tokens.find((token) => token.actor === actor);
  if (!attacker || !struck || attacker === struck) return undefined;
  return { at: struck.uuid, attacker: attacker.id, damage: damageIn(message.rolls) };
}

/** @type {import("../foundry.js").Feature} */
export const DAMAGE = {
  id: "damage",
  needs: [
    "CONFIG.Actor.documentClass.prototype.applyDamage",
    "CONFIG.ChatMessage.documentClass.prototype.getAssociatedActivity",
    "dnd5e.dice.DamageRoll.prototype.configureDamage",
  ],
  start() {
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, noteMessage, { capture: true });
  },
  hooks: {
    renderDamageRollConfigurationDialog: ({ config, rolls }, element) =>
      showInPrompt(element, adviceOn(config, rolls)),
    "dnd5e.postDamageRollConfiguration": modify,
    "dnd5e.preApplyDamage": noteBlow,
  },
};
