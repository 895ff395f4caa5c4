import { mtaData } from "../common/mta-data.mjs";
import { actor, item, overlay } from "./core.mjs";

/** Dots are given by name: `mortal("Hunter", { dexterity: 3, firearms: 2 })`. */
export function mortal(name, { boxes, willpower = 4, ...fields } = {}) {
  const system = {};
  for (const [group, traits] of Object.entries(mtaData({ system: "mta" }).Actor.character())) {
    if (!/^(attributes|skills|disciplines)_/.test(group)) continue;
    for (const trait of Object.keys(traits).filter((key) => key in fields)) {
      (system[group] ??= {})[trait] = { value: fields[trait] };
      delete fields[trait];
    }
  }
  const max = boxes ?? 5 + (system.attributes_physical?.stamina?.value ?? 2);
  system.health = { max, value: max, lethal: max, aggravated: max };
  system.willpower = { value: willpower, max: willpower };
  return actor(name, overlay({ system }, fields));
}

/** The offshoot system spells the splat in lower case: pass `splat: "vampire"` there. */
export const vampire = (name, { vitae = 10, splat = "Vampire", ...fields } = {}) =>
  mortal(name, overlay({ system: { characterType: splat, vitae: { value: vitae } } }, fields));

export const melee = (name, system) => item(name, "melee", { equipped: true, ...system });
export const firearm = (name, system) => item(name, "firearm", { equipped: true, ...system });
export const armor = (name, system) => item(name, "armor", { equipped: true, ...system });
export const merit = (name, rating) => item(name, "merit", { rating });
