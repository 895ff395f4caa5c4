/** The table's house rules: a switch for each, its options, and the GM's own rulings. */

import { explain, t, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./fields.mjs";
import { openPanel } from "./panel.mjs";
import { ruleTitle } from "./rulebook.mjs";

/** @import { Python } from "../python.mjs" */
/** @import { Data, Field, GameId } from "../types.js" */

/**
 * @param {Python} python
 * @param {{game: GameId, options: Data}} table
 * @param {{save(options: Data): unknown, handOut(): unknown}} host  `handOut` writes the page.
 */
export function openSettings(python, { game, options: stored }, host) {
  const describe = (/** @type {Data} */ options) => python.call("host.rules", { game, options });
  /** @type {{rules: {id: string, fields: Field[]}[], presets: Data[], options: Data}} */
  const { rules, presets, options } = describe(stored);
  const body = el("div", { class: "pyrules-body" });
  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });
  const rulings = el("textarea", { rows: 4 }, options.rulings);
  rulings.oninput = () => (options.rulings = rulings.value);

  /** @param {{id: string, fields: Field[]}} rule */
  function drawRule({ id, fields }) {
    const on = el("input", {
      type: "checkbox",
      role: "switch",
      checked: !options.off.includes(id),
    });
    on.onchange = () => {
      const others = options.off.filter((/** @type {string} */ each) => each !== id);
      options.off = on.checked ? others : [...others, id];
    };
    const drawn = fields.map((field) =>
      drawField(field, options[field.name], (value) => (options[field.name] = value)),
    );
    return el(
      "section",
      { "data-rule": id },
      el("label", { class: "pyrules-toggle" }, on, el("b", {}, ruleTitle(id))),
      drawn,
    );
  }

  function draw() {
    const choices = presets.map((preset) =>
      button(words(preset.label), () => {
        Object.assign(options, preset.options);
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
      ...rules.map(drawRule),
      el("label", { class: "pyrules-field" }, el("span", {}, t("ui.settings.rulings")), rulings),
    );
  }

  /** @param {() => unknown} [then] */
  async function save(then) {
    try {
      await host.save(describe(options).options);
    } catch (/** @type {any} */ error) {
      const named = error.problem
        ? { ...error, field: error.field.replace(/^options\./, "") }
        : error;
      return problem.replaceChildren(
        el(
          "li",
          {},
          explain(
            named,
            rules.flatMap(({ fields }) => fields),
          ),
        ),
      );
    }
    panel.close();
    then?.();
  }

  draw();
  const footer = el(
    "footer",
    {},
    problem,
    button(t("ui.settings.hand_out"), () => save(() => host.handOut())),
    button(t("ui.save"), () => save(), { class: "pyrules-primary" }),
  );
  const panel = openPanel(
    { title: t("ui.settings.title"), subtitle: t(`${game}.name`), kind: "wide pyrules-settings" },
    body,
    footer,
  );
}
