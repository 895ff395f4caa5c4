/** The page of house rules to hand to the players: what is switched on, and how it is read. */

import { sentence, t, words } from "../text.mjs";
import { el } from "./dom.mjs";

/** @import { Python } from "../python.mjs" */
/** @import { Data, Field, GameId } from "../types.js" */

/** @param {string} rule */
export function ruleTitle(rule) {
  return t(`rule.${rule}.name`);
}

/**
 * A rule's text. Where a choice among its options has a text of its own, that is the one.
 * @param {string} rule
 * @param {Field[]} fields
 */
function ruleText(rule, fields) {
  const chosen = fields.map(({ value }) => `rule.${rule}.text_${value}`).find(sentence);
  return t(chosen ?? `rule.${rule}.text`);
}

/** @param {Field} field */
function isOff({ value }) {
  return value === false || (Array.isArray(value) && !value.length);
}

/** @param {Field} field */
function reading({ kind, value, options = [] }) {
  if (kind === "toggle") return t(value ? "ui.yes" : "ui.no");
  const labels = [value]
    .flat()
    .map((each) => options.find((option) => option.value === each)?.label ?? each);
  return words(labels) || t("core.none");
}

/**
 * Each rule is a `section` with `data-rule`, under an `h2`.
 * @param {Python} python
 * @param {{game: GameId, options: Data}} table
 */
export function drawRulebook(python, table) {
  /** @type {{rules: {id: string, on: boolean, fields: Field[]}[], options: Data}} */
  const { rules, options } = python.call("host.rules", {
    game: table.game,
    options: table.options,
  });
  // Players need not hear of an extra that is off unless a GM asks for it.
  /** @type {{fields: Field[]}[]} */
  const usual = python.call("host.rules", { game: table.game, options: {} }).rules;
  const unused = new Set(
    usual.flatMap(({ fields }) => fields.filter(isOff).map(({ name }) => name)),
  );
  const sections = rules
    .filter(({ on }) => on)
    .map(({ id, fields }) => {
      const readings = fields
        .filter((field) => !unused.has(field.name) || !isOff(field))
        .map((field) => el("li", {}, `${words(field.label)}: `, el("strong", {}, reading(field))));
      const list = readings.length > 0 && el("ul", {}, readings);
      return el(
        "section",
        { "data-rule": id },
        el("h2", {}, ruleTitle(id)),
        el("p", {}, ruleText(id, fields)),
        list,
      );
    });
  const rulings = String(options.rulings)
    .split("\n")
    .filter((line) => line.trim());
  const own =
    rulings.length > 0 &&
    el(
      "section",
      {},
      el("h2", {}, t("ui.settings.rulings")),
      rulings.map((line) => el("p", {}, line)),
    );
  return el("article", { class: "pyrules-rulebook" }, sections, own);
}
