/** The system's own attacks, checks and saves. */

import { t } from "../../scripts/text.mjs";
import { notify, warnOnce } from "../notices.mjs";
import { hasFailed, isRunning } from "../rules.mjs";
import { findActor } from "../clients.mjs";
import { Advice, targetsOf } from "./advice.mjs";
import { showInPrompt } from "./notes.mjs";
import { dataOf, lookUp } from "./reading.mjs";
import { edgeOf, edgesOnSave, naturalOf } from "./rolls.mjs";
import { userOf, watchItem } from "./using.mjs";

/** @import { Data } from "../../scripts/types.js" */
/** @import { Activity, Roll5e, RollPrompt } from "../foundry.js" */

const PUBLIC_MODES = ["publicroll", "public", "ic"];

/**
 * By the roll's configuration, and later by the roll.
 * @type {WeakMap<object, {advice: Advice, veiled?: boolean, missile?: ReturnType<typeof watchItem>}>}
 */
const underWay = new WeakMap();

/** @type {(activity: Activity, mode?: string) => Data} */
function attackFacts(activity, mode) {
  const [range, means] = activity.getActionType(mode);
  return { item: activity.item.id, melee: range === "m", spell: means === "s" };
}

function tellThatRulesAreOff() {
  if (hasFailed()) warnOnce(t("foundry.without_rules"));
  else notify(t("foundry.too_early"), "warn");
}

/** @param {Data} config */
function prepare(config) {
  const { subject, rolls, hookNames: hooks, ...asked } = config;
  const { ability, skill, tool } = config;
  const { facts, method } = lookUp("roll_begun", { hooks, ability, skill, tool });
  const isAttack = facts.kind === "attack";
  const whose = !config.pyrulesAction && (isAttack ? userOf(subject) : findActor(subject));
  if (!whose) return true;
  const attack = isAttack && attackFacts(subject, config.attackMode);
  const advice = new Advice(whose, { ...facts, ...attack, targets: targetsOf(whose) });
  underWay.set(config, { advice });
  const own = method === "rollSavingThrow" ? edgesOnSave(subject, ability) : {};
  const { edges = [] } = advice.said;
  for (const edge of edges.length ? ["advantage", "disadvantage"] : [])
    if (edges.includes(edge) || Reflect.get(own, edge)) rolls[0].options[edge] = true;
  return advice.permits(config, (allowed) => subject[method]({ ...asked, ...allowed }));
}

/**
 * It runs again whenever the prompt changes, which may be to a throw.
 * @type {(config: Data, roll: Data, index: number) => void}
 */
function modify(config, roll, index) {
  const advice = !index && underWay.get(config)?.advice;
  if (!advice) return;
  const changed =
    "item" in advice.facts ? attackFacts(config.subject, roll.options.attackMode) : {};
  const { bonus, cannot_hit: cannotHit } = advice.update(changed);
  if (bonus) roll.parts = [...(roll.parts ?? []), String(bonus)];
  if (cannotHit) roll.options.criticalSuccess = 21;
  if (game.user.targets.size === 1)
    for (const [, ac] of changedArmor(advice)) roll.options.target = ac;
}

/**
 * Only where the rules differ from the system, so that other modules' changes stand.
 * @param {Advice} advice
 * @returns {Iterable<[TokenDocument, number]>}
 */
function* changedArmor({ whose, said }) {
  for (const [id, ac] of Object.entries(said.armor ?? {})) {
    const token = whose.scene.tokens.get(id);
    if (token?.actor && ac !== dataOf(token.actor).attributes.ac.value) yield [token, ac];
  }
}

/** @param {Data} config */
function isHindered({ subject, ability, disadvantage, rolls }) {
  const isOwn =
    subject instanceof foundry.documents.Actor && edgesOnSave(subject, ability).disadvantage;
  return disadvantage || rolls[0].options.disadvantage || isOwn;
}

/** @type {(prompt: RollPrompt, element: HTMLElement) => void} */
function label(prompt, element) {
  const { config } = prompt;
  if (!underWay.has(config)) return;
  showInPrompt(element, underWay.get(config)?.advice, (grants) => {
    if (grants !== "advantage") return prompt.close();
    const mode = isHindered(config) ? "normal" : "advantage";
    return element
      .querySelector(`button[data-action="${mode}"]`)
      ?.dispatchEvent(new MouseEvent("click"));
  });
}

/** @type {(rolls: Roll5e[], config: Data, dialog: Data, message: Data) => void} */
function settle([roll], config, _dialog, message) {
  const advice = underWay.get(config)?.advice;
  if (!advice || !roll) return;
  const { advantage, disadvantage } = roll.options;
  const cancelled = !!((advantage || config.advantage) && (disadvantage || config.disadvantage));
  advice.update({ edge: edgeOf(roll), cancelled });
  advice.noteOn(message);
  // dnd5e 6 moved the card's targets, and lists them by token instead of by actor.
  const listed = message.data?.system?.targets ?? message.data?.flags?.dnd5e?.targets ?? [];
  for (const [{ uuid, actor }, ac] of changedArmor(advice))
    for (const entry of listed)
      if (entry.token ? entry.token === uuid : entry.uuid === actor?.uuid) entry.ac = ac;
  // Version 14 renamed the setting, which version 13's types cannot know.
  const setting = /** @type {"rollMode"} */ (
    game.release.generation < 14 ? "rollMode" : "messageMode"
  );
  const mode = message.rollMode ?? message.messageMode ?? game.settings.get("core", setting);
  underWay.set(roll, { advice, veiled: !PUBLIC_MODES.includes(mode) });
}

/**
 * The last arrow may be deleted before the next hook.
 * @type {(rolls: Roll5e[], about: {subject: Activity, ammoUpdate: {id: string} | null}) => void}
 */
function noteMissile([roll], { subject, ammoUpdate }) {
  const attack = underWay.get(roll);
  const item = ammoUpdate && subject.actor?.items.get(ammoUpdate.id);
  if (attack && item) attack.missile = watchItem(item, attack.advice.whose);
}

/**
 * The system knows a critical hit only by its die, so the die is told after the roll.
 * @param {Roll5e[]} rolls
 */
function makeCritical([roll]) {
  const from = underWay.get(roll)?.advice.said.critical_from ?? Infinity;
  if (Number(roll.total) < from || roll.isFumble) return undefined;
  for (const { options } of [roll, roll.dice[0]]) Object.assign(options, { criticalSuccess: 2 });
  return roll.parent?.update({ rolls: [roll] });
}

/** @param {Roll5e[]} rolls */
function reportRoll([roll]) {
  const { advice, missile, veiled } = underWay.get(roll) ?? {};
  const total = Math.trunc(roll.total ?? 0);
  if (advice?.facts.kind !== "attack") return advice?.report({ total }, [], veiled);
  const { item: weapon, melee } = advice.facts;
  const { spent = null, prior } = missile?.() ?? {};
  const swing = { natural: naturalOf(roll), total, ranged: !melee, weapon };
  return advice.report({ swing, missile: spent }, prior, veiled);
}

/** @type {import("../foundry.js").Feature} */
export const D20_ROLLS = {
  id: "d20",
  needs: [
    "dnd5e.documents.activity.AttackActivity.prototype.getActionType",
    "dnd5e.dataModels.fields.AdvantageModeField.combineFields",
    "dnd5e.dice.D20Roll.prototype.hasAdvantage",
  ],
  hooks: {
    "dnd5e.preRollD20Test": (config) => (isRunning() ? prepare(config) : tellThatRulesAreOff()),
    "dnd5e.postBuildD20TestRollConfig": modify,
    renderRollConfigurationDialog: label,
    "dnd5e.postD20TestRollConfiguration": settle,
    "dnd5e.rollAttack": (rolls, about) => {
      noteMissile(rolls, about);
      return makeCritical(rolls);
    },
    "dnd5e.postRollAttack": reportRoll,
    "dnd5e.rollSkill": reportRoll,
  },
};
