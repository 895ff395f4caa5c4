import { ABILITIES, SKILLS, TOOLS } from "../../common/dnd5e-data.mjs";
import { getProperty } from "../../common/utils.mjs";
import { button, element } from "../apps/dom.mjs";
import { ActorSheetV2 } from "../apps/sheets.mjs";

const NUMBERS = {
  "Hit Points": "system.attributes.hp.value",
  Exhaustion: "system.attributes.exhaustion",
  XP: "system.details.xp.value",
};
const group = (legend, children) =>
  element("fieldset", {}, element("legend", {}, legend), children);

function numbers(actor) {
  const stored = Object.entries(NUMBERS).filter(
    ([, path]) => getProperty(actor._source, path) !== undefined,
  );
  return stored.map(([label, name]) =>
    element(
      "label",
      {},
      label,
      element("input", {
        type: "number",
        name,
        value: getProperty(actor, name),
        onchange: ({ target }) => actor.update({ [name]: Number(target.value) }),
      }),
    ),
  );
}

function itemRow(item) {
  const { quantity = 1, uses, activities } = item.system;
  const [attack] = activities?.getByType("attack") ?? [];
  const label = [
    item.name,
    quantity !== 1 && `×${quantity}`,
    uses?.max && `(${uses.value}/${uses.max})`,
  ]
    .filter(Boolean)
    .join(" ");
  return element(
    "div.item",
    { "data-item-id": item.id },
    element("span.item-name", {}, label),
    attack && [
      button("Attack", "attack", (event) => attack.rollAttack({ event })),
      button("Damage", "damage", (event) => attack.rollDamage({ event })),
    ],
    activities?.size > 0 && button("Use", "use", (event) => item.use({ event })),
  );
}

function rollButtons(actor) {
  const each = (ids, label, method, key) =>
    Object.keys(ids).map((id) =>
      button(label(id), method, (event) => actor[method]({ [key]: id, event })),
    );
  const plain = (label, method) => button(label, method, (event) => actor[method]({ event }));
  return [
    group(
      "Checks",
      each(ABILITIES, (id) => `${ABILITIES[id]} check`, "rollAbilityCheck", "ability"),
    ),
    group("Saves", [
      ...each(ABILITIES, (id) => `${ABILITIES[id]} save`, "rollSavingThrow", "ability"),
      plain("Death save", "rollDeathSave"),
      plain("Concentration", "rollConcentration"),
      plain("Hit Die", "rollHitDie"),
    ]),
    group(
      "Skills",
      each(SKILLS, (id) => SKILLS[id].label, "rollSkill", "skill"),
    ),
    group(
      "Tools",
      each(actor.system.tools, (id) => TOOLS[id].label, "rollToolCheck", "tool"),
    ),
  ];
}

export class BaseActorSheet extends ActorSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["dnd5e2"] };

  async _renderHTML() {
    const { actor } = this;
    const { ac } = actor.system.attributes;
    const stats = element(
      "div.stats",
      {},
      ac && element("label", {}, `AC ${ac.value}`),
      numbers(actor),
    );
    return {
      ...(await super._renderHTML()),
      sidebar: element("div.sidebar", {}, element("div.card", {}, stats)),
      inventory: group("Items", actor.items.map(itemRow)),
      details: element("section", {}, actor.system.isCreature && rollButtons(actor)),
    };
  }
}

export class CharacterActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["character"] };
}

export class NPCActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["npc"] };
}
