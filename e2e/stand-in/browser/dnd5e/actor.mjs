import { getProperty, setProperty } from "../../common/utils.mjs";
import { ActiveEffect, Actor } from "../documents/actor.mjs";
import {
  rollAbility,
  rollConcentration,
  rollDeathSave,
  rollHitDie,
  rollTrained,
} from "./checks.mjs";
import { COVER, isV6, staticId } from "./config.mjs";
import { applyDamage, calculateDamage } from "./damage.mjs";
import { derive } from "./derive.mjs";

const WHOLE_NUMBERS = [
  "system.details.xp.value",
  "system.attributes.hp.value",
  "system.attributes.exhaustion",
];

export class Actor5e extends Actor {
  prepareData() {
    super.prepareData();
    derive(this);
  }

  get classes() {
    return Object.fromEntries(this.itemTypes.class.map((item) => [item.identifier, item]));
  }

  get concentration() {
    const effects = new Set(this.effects.filter((effect) => effect.statuses.has("concentrating")));
    return {
      effects,
      items: effects.map((effect) => this.items.get(effect.flags.dnd5e?.item?.id)).filter(Boolean),
    };
  }

  rollSkill(...args) {
    return rollTrained(this, "skill", ...args);
  }
  rollToolCheck(...args) {
    return rollTrained(this, "tool", ...args);
  }
  rollAbilityCheck(...args) {
    return rollAbility(this, "check", ...args);
  }
  rollSavingThrow(...args) {
    return rollAbility(this, "save", ...args);
  }
  rollConcentration(...args) {
    return rollConcentration(this, ...args);
  }
  rollDeathSave(...args) {
    return rollDeathSave(this, ...args);
  }
  rollHitDie(...args) {
    return rollHitDie(this, ...args);
  }
  calculateDamage(...args) {
    return calculateDamage(this, ...args);
  }
  applyDamage(...args) {
    return applyDamage(this, ...args);
  }

  async beginConcentrating(activity) {
    const { item } = activity;
    const data = {
      name: `Concentrating: ${item.name}`,
      origin: item.uuid,
      statuses: ["concentrating"],
      flags: { dnd5e: { item: { id: item.id, type: item.type, uuid: item.uuid } } },
    };
    if (!Hooks.call("dnd5e.preBeginConcentrating", this, item, data, activity)) return undefined;
    const effect = await ActiveEffect.create(data, { parent: this });
    Hooks.callAll("dnd5e.beginConcentrating", this, item, effect, activity);
    return effect;
  }

  async endConcentration(target) {
    const ended = [];
    for (const effect of this.concentration.effects) {
      const meant =
        !target || [effect.id, effect.flags.dnd5e?.item?.id].includes(target.id ?? target);
      if (!meant || !Hooks.call("dnd5e.preEndConcentration", this, effect)) continue;
      ended.push(await effect.delete());
      Hooks.callAll("dnd5e.endConcentration", this, effect);
    }
    return ended;
  }

  async toggleStatusEffect(id, options) {
    const created = await super.toggleStatusEffect(id, options);
    const rivals = created && id in COVER ? Object.keys(COVER).filter((other) => other !== id) : [];
    for (const other of rivals) await super.toggleStatusEffect(other, { active: false });
    return created;
  }

  $preUpdate(changes, options) {
    for (const path of WHOLE_NUMBERS) {
      const value = getProperty(changes, path);
      if (value !== undefined) setProperty(changes, path, Math.max(0, Math.round(value)));
    }
    const { hp, death, exhaustion } = this.system.attributes;
    if (death && hp.value <= 0 && changes.system?.attributes?.hp?.value > 0)
      changes.system.attributes.death = { success: 0, failure: 0 };
    options.dnd5e = { ...options.dnd5e, hp: { ...hp } };
    if (changes.system?.attributes?.exhaustion !== undefined)
      options.dnd5e.originalExhaustion = exhaustion;
  }

  $onUpdate(changed, options, userId) {
    const attributes = changed.system?.attributes ?? {};
    if ("exhaustion" in attributes && userId === game.userId)
      this.#showExhaustion(attributes.exhaustion);
    if (!attributes.hp) return;
    const [before, now] = [options.dnd5e.hp, this.system.attributes.hp];
    const [hp, temp] = [now.value - before.value, now.temp - before.temp];
    if (hp + temp)
      Hooks.callAll(
        hp + temp > 0 ? "dnd5e.healActor" : "dnd5e.damageActor",
        this,
        { hp, temp, total: hp + temp },
        changed,
        userId,
      );
    if (hp < 0 && now.value === 0 && userId === game.userId) this.#fall();
  }

  async #showExhaustion(level) {
    const effect = this.effects.get(staticId("exhaustion"));
    const flags = { dnd5e: { exhaustionLevel: level } };
    if (level < 1) await effect?.delete();
    else if (effect) await effect.update({ flags });
    else
      await ActiveEffect.create(
        { _id: staticId("exhaustion"), name: "exhaustion", statuses: ["exhaustion"], flags },
        { parent: this, keepId: true },
      );
  }

  async #fall() {
    const rule = isV6() && this.inCombat ? game.settings.get("dnd5e", "autoApplyDowned") : "none";
    if (rule === "all" || (rule !== "none" && this.system.isNPC))
      await this.toggleStatusEffect(this.system.isNPC ? "dead" : "unconscious", { active: true });
  }
}
