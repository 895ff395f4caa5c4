/** Flanking and cover, in the system's own attack roll. */

import { t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { drawSteps } from "../../scripts/ui/working.mjs";
import { guarded } from "../notices.mjs";
import { findActor, report, seatAt } from "../seats.mjs";
import { noteOn, showInPrompt } from "./notes.mjs";
import { isForAnAction } from "./rolls.mjs";
import { targetsOf, watchItem } from "./using.mjs";

/** @import { Data, Step } from "../../scripts/types.js" */
/** @import { Activity, Roll5e, RollPrompt } from "../foundry.js" */
/** @import { Whose } from "../seats.mjs" */

const NO_FLANKING = { advantage: false, bonus: 0, steps: [] };
const PUBLIC_MODES = ["publicroll", "public", "ic"];

/** Version 14 renamed the setting, which version 13's types cannot know. */
function usualMode() {
  const setting = game.release.generation < 14 ? "rollMode" : "messageMode";
  return String(game.settings.get("core", /** @type {"rollMode"} */ (setting)));
}

/** An attack on its way through the system's hooks. */
class Attack {
  /** @type {{advantage: boolean, bonus: number, steps: Step[]}} */
  flanking = NO_FLANKING;
  declined = false;
  isPrivate = false;
  /** @type {ReturnType<typeof watchItem> | undefined} */
  missile;

  /**
   * @param {Activity} activity
   * @param {Whose} whose
   */
  constructor(activity, whose) {
    this.activity = activity;
    this.whose = whose;
    this.targets = targetsOf(whose);
    this.covers = this.targets.map((target) => this.#ask("cover", target));
  }

  /**
   * @param {string} name
   * @param {TokenDocument} target
   */
  #ask(name, target, melee = true) {
    const params = { attacker: this.whose.token, target: target.id, melee };
    return seatAt(this.whose.scene).ask("query", { name, params });
  }

  /** @param {string} [mode] */
  isMelee(mode) {
    return this.activity.getActionType(mode).startsWith("m");
  }

  /**
   * One roll serves for all of its targets, so it gains only what it would against each.
   * @param {string} [mode]
   */
  judgeFlanking(mode) {
    const verdicts = this.targets.map((each) => this.#ask("flanking", each, this.isMelee(mode)));
    const steps = verdicts.flatMap((verdict) => verdict.steps);
    const flanked = verdicts.length && verdicts.every((verdict) => verdict.steps.length);
    this.flanking = flanked ? { ...verdicts[0], steps } : NO_FLANKING;
  }

  /** @returns {Step[]} */
  get coverSteps() {
    return this.covers.flatMap(({ steps }) => steps);
  }
}

/**
 * By the roll's configuration, and later by the roll.
 * @type {WeakMap<object, Attack>}
 */
const attacks = new WeakMap();

/**
 * @param {Data} config
 * @param {Data} _dialog
 * @param {Data} message
 */
function prepare(config, _dialog, message) {
  /** @type {Activity} */
  const activity = config.subject;
  const whose = !isForAnAction(config.rolls) && findActor(activity.actor, activity.getUsageToken());
  if (!whose) return;
  const attack = new Attack(activity, whose);
  attack.judgeFlanking(config.attackMode);
  attacks.set(config, attack);
  if (attack.flanking.advantage) config.rolls[0].options.advantage = true;

  // dnd5e 6 moved the card's targets, and lists them by token instead of by actor.
  const listed = message.data?.system?.targets ?? message.data?.flags?.dnd5e?.targets ?? [];
  for (const [n, { cover, ac }] of attack.covers.entries()) {
    if (cover === "none") continue;
    const { uuid, actor } = attack.targets[n];
    for (const entry of listed)
      if (entry.token ? entry.token === uuid : entry.uuid === actor?.uuid) entry.ac = ac;
    if (game.user.targets.size === 1) config.target = ac;
  }
}

/**
 * It runs again whenever the prompt changes, which may be to a throw.
 * @param {Data} config
 * @param {Data} roll
 * @param {number} index
 */
function addFlatBonus(config, roll, index) {
  const attack = attacks.get(config);
  if (!attack || index) return;
  attack.judgeFlanking(roll.options?.attackMode);
  if (attack.flanking.bonus && !attack.declined)
    roll.parts = [...(roll.parts ?? []), String(attack.flanking.bonus)];
}

/**
 * @param {RollPrompt} prompt
 * @param {HTMLElement} element
 */
function label(prompt, element) {
  const attack = attacks.get(prompt.config);
  if (!attack) return;
  const steps = [...attack.flanking.steps, ...attack.coverSteps];
  const box = el("input", { type: "checkbox", checked: !attack.declined });
  box.onchange = () => (attack.declined = !box.checked);
  const choice = el("label", { class: "pyrules-toggle" }, box, t("foundry.add_flanking"));
  if (!steps.length) element.querySelector(".pyrules-notes")?.remove();
  else
    showInPrompt(
      element,
      drawSteps(seatAt(attack.whose.scene), steps),
      !!attack.flanking.bonus && choice,
    );
}

/**
 * @param {Roll5e[]} rolls
 * @param {Data} config
 * @param {Data} _dialog
 * @param {Data} message
 */
function noteOnCard([roll], config, _dialog, message) {
  const attack = attacks.get(config);
  if (!attack || !roll) return;
  attacks.set(roll, attack);
  attack.isPrivate = !PUBLIC_MODES.includes(message.rollMode ?? message.messageMode ?? usualMode());
  const cancelledOut = !roll.hasDisadvantage && (roll.options.disadvantage || config.disadvantage);
  const kept = attack.flanking.bonus ? !attack.declined : roll.hasAdvantage || cancelledOut;
  const steps = [...(kept ? attack.flanking.steps : []), ...attack.coverSteps];
  if (steps.length) noteOn(message, { scene: attack.whose.scene.id, steps });
}

/**
 * The last arrow may be deleted before the next hook.
 * @param {Roll5e[]} rolls
 * @param {{subject: Activity, ammoUpdate: {id: string} | null}} about
 */
function noteMissile([roll], { subject, ammoUpdate }) {
  const attack = attacks.get(roll);
  const item = ammoUpdate && subject.actor?.items.get(ammoUpdate.id);
  if (attack && item) attack.missile = watchItem(item, attack.whose);
}

/** @param {Roll5e[]} rolls */
function tellReferee([roll]) {
  const attack = attacks.get(roll);
  if (!attack) return undefined;
  const swing = {
    natural: roll.dice[0].total,
    total: Math.trunc(roll.total ?? 0),
    ranged: !attack.isMelee(roll.options.attackMode),
    weapon: attack.activity.item.id,
  };
  const used = attack.missile?.();
  const targets = attack.targets.length ? attack.targets : [null];
  const reports = targets.map((target, n) => {
    const { spent = null, prior = [] } = (!n && used) || {};
    const params = { swing, target: target?.id ?? null, missile: spent };
    return report(attack.whose, "dnd5e.attacked", params, prior, attack.isPrivate);
  });
  return Promise.all(reports);
}

/** @type {import("../foundry.js").Feature} */
export const ATTACKS = {
  id: "attacks",
  needs: [
    "dnd5e.documents.activity.AttackActivity.prototype.getUsageToken",
    "dnd5e.documents.activity.AttackActivity.prototype.getActionType",
    "dnd5e.dice.D20Roll.prototype.hasAdvantage",
  ],
  start() {
    Hooks.on("dnd5e.preRollAttack", guarded(prepare));
    Hooks.on("dnd5e.postBuildAttackRollConfig", guarded(addFlatBonus));
    Hooks.on("renderRollConfigurationDialog", guarded(label));
    Hooks.on("dnd5e.postAttackRollConfiguration", guarded(noteOnCard));
    Hooks.on("dnd5e.rollAttack", guarded(noteMissile));
    Hooks.on("dnd5e.postRollAttack", guarded(tellReferee));
  },
};
