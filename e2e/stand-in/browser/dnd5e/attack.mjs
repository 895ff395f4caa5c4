import { escapeHTML, mergeObject } from "../../common/utils.mjs";
import { Activity, damageFormula } from "./activity.mjs";
import { cardData, describeTargets } from "./cards.mjs";
import { exhaustionPenalty, firstRoll } from "./checks.mjs";
import { isV6 } from "./config.mjs";
import { AttackRollConfigurationDialog } from "./prompt.mjs";
import { D20Roll } from "./rolls.mjs";

export class AttackActivity extends Activity {
  attack = {
    type: {
      value: this.item.system.attackType ?? "ranged",
      classification: this.item.type === "spell" ? "spell" : "weapon",
    },
  };

  get actionType() {
    return `${this.attack.type.value[0]}${this.attack.type.classification[0]}ak`;
  }

  get ability() {
    const { str, dex } = this.actor.system.abilities;
    const nimble = this.item.system.properties.has("fin")
      ? dex.mod > str.mod
      : this.attack.type.value === "ranged";
    return nimble ? "dex" : "str";
  }

  get #modifier() {
    return this.actor.system.abilities[this.ability].mod;
  }

  get labels() {
    return { modifier: String(this.#modifier + (this.actor.system.attributes.prof ?? 0)) };
  }

  getActionType(mode = "") {
    return this.actionType === "mwak" && /^(thrown|ranged)/.test(mode) ? "rwak" : this.actionType;
  }

  $followUp(config, message) {
    this.rollAttack(config, {}, message);
  }

  $damage({ attackMode }) {
    const { base, versatile } = this.item.system.damage;
    const dice = attackMode === "twoHanded" && versatile.number ? versatile : base;
    const mod = attackMode?.endsWith("offhand") ? Math.min(0, this.#modifier) : this.#modifier;
    return {
      parts: [damageFormula(dice), "@mod"],
      data: { mod },
      options: { type: [...base.types][0], properties: [] },
    };
  }

  async rollAttack(config = {}, dialog = {}, message = {}) {
    const { item, actor } = this;
    const { attackModes = [], ammunitionOptions = [] } = item.system;
    if (item.system.quantity === 0) ui.notifications.warn("The weapon's quantity is zero.");
    const asked = { ...item.getFlag("dnd5e", `last.${this.id}`), ...config };
    const pick = (choices, value) =>
      (choices.find((choice) => choice.value === value) ?? choices[0])?.value;
    const choices = {
      attackMode: pick(attackModes, asked.attackMode),
      ammunition: pick(ammunitionOptions, asked.ammunition),
    };
    const targets = describeTargets();
    const process = {
      target: targets.length === 1 ? targets[0].ac : undefined,
      ...config,
      ...choices,
      subject: this,
      hookNames: [...(config.hookNames ?? []), "attack", "d20Test"],
      rolls: firstRoll({ options: { ...choices, criticalSuccess: 20 } }, config),
    };
    const options = {
      attackModeOptions: attackModes,
      ammunitionOptions,
      buildConfig: (...args) => this.#build(...args),
    };
    const card = mergeObject(
      {
        create: true,
        data: cardData(actor, `${escapeHTML(item.name)} - Attack Roll`, { type: "attack" }, this),
      },
      message,
    );
    const rolls = await D20Roll.buildConfigure(
      process,
      mergeObject({ applicationClass: AttackRollConfigurationDialog, options }, dialog),
      card,
    );
    if (!rolls.length) return null;
    await D20Roll.buildEvaluate(rolls, process);
    const { attackMode, ammunition } = rolls[0].options;
    mergeObject(
      card.data,
      isV6()
        ? { system: { mode: attackMode, ammunition } }
        : { "flags.dnd5e.roll": { attackMode, ammunition } },
    );
    await D20Roll.buildPost(rolls, process, card);
    await this.#spend(rolls, { attackMode, ammunition });
    return rolls;
  }

  #build(process, roll, formData) {
    for (const name of ["attackMode", "ammunition"])
      roll.options[name] = formData?.get(name) ?? process[name];
    roll.parts = [...(roll.parts ?? []), "@mod", "@prof", ...exhaustionPenalty(this.actor)];
    roll.data = { mod: this.#modifier, prof: this.actor.system.attributes.prof ?? 0, ...roll.data };
  }

  /** The hooks see the new count before it is written, and may change it. */
  async #spend(rolls, used) {
    const { item, actor } = this;
    const missile =
      actor.items.get(used.ammunition) ?? (used.attackMode?.startsWith("thrown") ? item : null);
    let ammoUpdate = null;
    if (missile && !missile.system.properties.has("ret")) {
      ammoUpdate = { id: missile.id, quantity: Math.max(0, missile.system.quantity - 1) };
      if (missile !== item)
        ammoUpdate.destroy = missile.system.uses.autoDestroy && ammoUpdate.quantity === 0;
    }
    if (item.isOwner) await item.setFlag("dnd5e", `last.${this.id}`, used);
    for (const hook of ["dnd5e.rollAttack", "dnd5e.rollAttackV2"])
      Hooks.callAll(hook, rolls, { subject: this, ammoUpdate });
    if (ammoUpdate && item.isOwner) {
      const stack = actor.items.get(ammoUpdate.id);
      await (ammoUpdate.destroy
        ? stack.delete()
        : stack.update({ "system.quantity": ammoUpdate.quantity }));
    }
    Hooks.callAll("dnd5e.postRollAttack", rolls, { subject: this });
  }
}
