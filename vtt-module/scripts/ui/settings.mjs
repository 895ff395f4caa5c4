/** The House rules form: a switch for each rule, its options, and the GM's own rulings. */

import { explain, t, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./fields.mjs";
import { openPanel } from "./panel.mjs";
import { ruleTitle } from "./rulebook.mjs";

/** @import { Python } from "../python.mjs" */
/** @import { Data, Field, GameId } from "../types.js" */

/** @typedef {"house" | "variant" | "own"} Kind  A variant is off until it is switched on. */
/** @typedef {{id: string, kind: Kind, on: boolean, fields: Field[]}} Rule */

/**
 * @typedef {object} SettingsHost
 * @property {GameId} game
 * @property {() => Data} options  As they are stored now.
 * @property {(options: Data) => unknown} save
 * @property {() => unknown} handOut  Opens the players' page.
 * @property {() => unknown} write  Opens the rule editor.
 */

/**
 * The options with these switches thrown, and every other as it was.
 * @param {Data} options
 * @param {Map<{id: string, kind: Kind}, boolean>} switches
 * @returns {Data}
 */
export function withSwitches(options, switches) {
  if (!switches.size) return options;
  const [on, off] = [new Set(options.on), new Set(options.off)];
  for (const [{ id, kind }, isOn] of switches) {
    on.delete(id);
    off.delete(id);
    if (isOn && kind === "variant") on.add(id);
    if (!isOn && kind !== "variant") off.add(id);
  }
  return { ...options, on: [...on], off: [...off] };
}

/**
 * Only what the user changes is saved, onto the options as they are by then.
 * @param {Python} python
 * @param {SettingsHost} host
 */
export function openSettings(python, host) {
  const { game } = host;
  const describe = (/** @type {Data} */ options) => python.call("host.rules", { game, options });
  /** @type {{rules: Rule[], presets: Data[], options: Data}} */
  const { rules, presets, options: opened } = describe(host.options());
  /** @type {Data} */
  const changed = {};
  /** @type {Map<Rule, boolean>} */
  const switches = new Map();

  const body = el("div", { class: "pyrules-body" });
  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });
  const rulings = el("textarea", { rows: 4 }, opened.rulings);
  rulings.oninput = () => (changed.rulings = rulings.value);

  /** @param {Rule} rule */
  function drawRule(rule) {
    const checked = switches.get(rule) ?? rule.on;
    const on = el("input", { type: "checkbox", role: "switch", checked });
    on.onchange = () => switches.set(rule, on.checked);
    const values = { ...opened, ...changed };
    return el(
      "section",
      { "data-rule": rule.id },
      el("label", { class: "pyrules-toggle" }, on, el("b", {}, ruleTitle(rule.id))),
      rule.kind !== "house" && el("small", {}, t(`rule.${rule.id}.text`)),
      rule.fields.map((field) =>
        drawField(field, values[field.name], (value) => (changed[field.name] = value)),
      ),
    );
  }

  /** @param {Kind} kind */
  function drawRules(kind) {
    const drawn = rules.filter((rule) => rule.kind === kind).map(drawRule);
    if (kind === "house" || !drawn.length) return drawn;
    return [el("h3", {}, t(`editor.heading.${kind}`)), ...drawn];
  }

  function draw() {
    const choices = presets.map((preset) =>
      button(words(preset.label), () => {
        Object.assign(changed, preset.options);
        draw();
      }),
    );
    body.replaceChildren(
      el(
        "div",
        { class: "pyrules-options", hidden: !choices.length },
        el("span", {}, t("ui.settings.presets")),
        choices,
      ),
      ...drawRules("house"),
      ...drawRules("variant"),
      ...drawRules("own"),
      el("label", { class: "pyrules-field" }, el("span", {}, t("ui.settings.rulings")), rulings),
    );
  }

  function store() {
    const names = Object.keys(changed);
    if (!names.length && !switches.size) return;
    const now = withSwitches(host.options(), switches);
    const checked = describe({ ...now, ...changed }).options;
    return host.save({ ...now, ...Object.fromEntries(names.map((name) => [name, checked[name]])) });
  }

  /** @param {() => unknown} [then] */
  async function save(then) {
    try {
      await store();
    } catch (/** @type {any} */ error) {
      const field = error.field?.replace(/^options\./, "");
      const fields = rules.flatMap((rule) => rule.fields);
      const reason = explain(error.problem ? { ...error, field } : error, fields);
      return problem.replaceChildren(el("li", {}, reason));
    }
    panel.close();
    then?.();
  }

  draw();
  const footer = el(
    "footer",
    {},
    problem,
    button(t("editor.title"), () => save(host.write)),
    button(t("ui.settings.hand_out"), () => save(host.handOut)),
    button(t("ui.save"), () => save(), { class: "pyrules-primary" }),
  );
  const panel = openPanel(
    { title: t("ui.settings.title"), subtitle: t(`${game}.name`), kind: "wide pyrules-settings" },
    body,
    footer,
  );
}
