import { deepClone } from "../../common/utils.mjs";

export function calculateDamage(actor, given, options = {}) {
  const damages = Object.assign(deepClone(given), { amount: 0, temp: 0, tempMax: 0 });
  if (!Hooks.call("dnd5e.preCalculateDamage", actor, damages, options)) return false;
  for (const damage of damages) {
    const applies = (trait, rule) => {
      const ignored =
        options.ignore === true ||
        options.ignore?.[rule] === true ||
        options.ignore?.[rule]?.has?.(damage.type);
      return !ignored && Boolean(actor.system.traits?.[trait].value.has(damage.type));
    };
    const scale = applies("di", "immunity") ? 0 : (options.multiplier ?? 1);
    const resisted = applies("dr", "resistance");
    const factor =
      (applies("dv", "vulnerability") ? 2 : 1) *
      (damage.type === "healing" && options.invertHealing !== false ? -1 : 1);
    damage.value =
      (resisted ? Math.trunc((damage.value * scale) / 2) : damage.value * scale) * factor;
    damage.active = { multiplier: (scale * factor) / (resisted ? 2 : 1) };
    damages[damage.type === "temphp" ? "temp" : "amount"] += damage.value;
  }
  damages.amount = Math.trunc(damages.amount);
  return Hooks.call("dnd5e.calculateDamage", actor, damages, options) && damages;
}

/** A bare number ignores resistances. `preApplyDamage` sees the amount uncapped and the actor unhurt. */
export async function applyDamage(actor, given, options = {}) {
  const { hp } = actor.system.attributes;
  const bare = Number.isNumeric(given);
  if (bare) options.ignore ??= true;
  const damages = hp && actor.calculateDamage(bare ? [{ value: Number(given) }] : given, options);
  if (!damages) return actor;
  const { amount } = damages;
  const absorbed = Math.clamp(amount, 0, hp.temp ?? 0);
  const updates = {
    "system.attributes.hp.temp": Math.max(hp.temp - absorbed, damages.temp),
    "system.attributes.hp.tempmax": hp.tempmax,
    "system.attributes.hp.value": Math.clamp(hp.value - amount + absorbed, 0, hp.effectiveMax),
  };
  if (!Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options)) return actor;
  if (
    !Hooks.call(
      "modifyTokenAttribute",
      { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true },
      updates,
    )
  )
    return actor;
  await actor.update(updates);
  Hooks.callAll("dnd5e.applyDamage", actor, amount, options);
  return actor;
}
