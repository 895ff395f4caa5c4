/** The system's own attacks, checks and saves. */

import { t } from "../../scripts/text.mjs";
import { guarded, notify, warnOnce } from "../notices.mjs";
import { isRunning, started } from "../rules.mjs";
import { findActor } from "../clients.mjs";
import { Advice, targetsOf } from "./advice.mjs";
import { showInPrompt } from "./notes.mjs";
import { edgesOnSave, naturalOf } from "./rolls.mjs";
import { ABILITIES, SKILLS, dataOf } from "./sheet.mjs";
import { userOf, watchItem } from "./using.mjs";

/** @import { Data } from "../../scripts/types.js" */
/** @import { Activity, Roll5e, RollPrompt } from "../foundry.js" */

const PUBLIC_MODES = ["publicroll", "public", "ic"];

/**
 * By the roll's configuration, and later by the roll.
 * @type {WeakMap<object, {advice: Advice, veiled?: boolean, missile?: ReturnType<typeof watchItem>}>}
 */
const underWay = new WeakMap();

/** @type {(names: Record<string, string>, id: string) => string} */
const inPython = (names, id) => Object.keys(names).find((name) => names[name] === id) ?? id;

/** @type {(activity: Activity, mode?: string) => Data} */
function attackFacts(activity, mode) {
  const [range, means] = activity.getActionType(mode);
  return { kind: "attack", item: activity.item.id, melee: range === "m", spell: means === "s" };
}

/**
 * What a roll is, and the method that begins it. The system gives each several names.
 * @param {Data} config
 * @returns {[Data, string]}
 */
function describe({ subject, hookNames, attackMode, skill, tool, ability = "dex" }) {
  const is = (/** @type {string} */ name) => new RegExp(`\\b${name}`, "i").test(String(hookNames));
  const name = inPython(ABILITIES, ability);
  if (is("attack")) return [attackFacts(subject, attackMode), "rollAttack"];
  if (is("skill")) return [{ kind: "skill", name: inPython(SKILLS, skill) }, "rollSkill"];
  if (is("tool")) return [{ kind: "tool", name: tool }, "rollToolCheck"];
  if (is("deathSave")) return [{ kind: "save", name: "death" }, "rollDeathSave"];
  if (is("concentration")) return [{ kind: "save", name: "concentration" }, "rollConcentration"];
  if (is("savingThrow")) return [{ kind: "save", name }, "rollSavingThrow"];
  if (is("initiative")) return [{ kind: "initiative", name }, "rollInitiativeDialog"];
  return [{ kind: "ability", name }, "rollAbilityCheck"];
}

/** @param {Data} config */
function prepare(config) {
  const { subject, rolls, hookNames: _added, ...asked } = config;
  const [facts, method] = describe(config);
  const whose = !config.pyrulesAction && ("item" in facts ? userOf(subject) : findActor(subject));
  if (!whose) return true;
  const advice = new Advice(whose, { ...facts, targets: targetsOf(whose) });
  underWay.set(config, { advice });
  const own = method === "rollSavingThrow" ? edgesOnSave(subject, config.ability) : {};
  if (advice.said.advantage || advice.said.disadvantage)
    for (const edge of ["advantage", "disadvantage"])
      if (advice.said[edge] || Reflect.get(own, edge)) rolls[0].options[edge] = true;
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
  // The button that was pressed has the last word, unless the two edges merely cancelled.
  const { advantage, disadvantage } = roll.options;
  const cancelled = (advantage || config.advantage) && (disadvantage || config.disadvantage);
  if (!roll.hasAdvantage && (roll.hasDisadvantage || !cancelled))
    advice.facts.waived.push("advantage");
  if (!roll.hasDisadvantage && (roll.hasAdvantage || !cancelled))
    advice.facts.waived.push("disadvantage");
  advice.update();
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
  const [attack, item] = [
    underWay.get(roll),
    ammoUpdate && subject.actor?.items.get(ammoUpdate.id),
  ];
  if (attack && item) attack.missile = watchItem(item, attack.advice.whose);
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
  start() {
    let tell = () => notify(t("foundry.too_early"), "warn");
    started.catch(() => (tell = () => warnOnce(t("foundry.without_rules"))));
    Hooks.on("dnd5e.preRollD20Test", (config) => (isRunning() ? guarded(prepare)(config) : tell()));
    Hooks.on("dnd5e.postBuildD20TestRollConfig", guarded(modify));
    Hooks.on("renderRollConfigurationDialog", guarded(label));
    Hooks.on("dnd5e.postD20TestRollConfiguration", guarded(settle));
    Hooks.on("dnd5e.rollAttack", guarded(noteMissile));
    Hooks.on("dnd5e.postRollAttack", guarded(reportRoll));
    Hooks.on("dnd5e.rollSkill", guarded(reportRoll));
  },
};
