/** The house rules: their settings, and the page of them to print for the players. */

import { t } from "../../scripts/text.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { drawRulebook } from "../../scripts/ui/rulebook.mjs";
import { openSettings } from "../../scripts/ui/settings.mjs";
import { guarded } from "./notices.mjs";
import { openRuleEditor } from "./written-rules.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Data } from "../types.js" */

let closeRulebook = () => {};

/** @param {Table} table */
export function openHouseRules(table) {
  const { game } = table.encounter;
  const save = (/** @type {Data} */ options) =>
    table.history.step({
      ...table.campaign,
      options: { ...table.campaign.options, [game]: options },
    });
  openSettings(table.python, {
    game,
    save,
    options: () => table.campaign.options[game] ?? {},
    handOut: () => openRulebook(table),
    write: guarded(() => openRuleEditor(table)),
  });
}

/**
 * @param {Table} table
 * @param {string} [rule]  The one to open it at.
 */
export function openRulebook(table, rule) {
  const { game } = table.encounter;
  const page = drawRulebook(table.python, { game, options: table.options });
  const printer = button(t("table.print"), () => print(), { class: "pyrules-primary" });
  closeRulebook();
  closeRulebook = openPanel(
    { title: t("ui.settings.title"), subtitle: t(`${game}.name`), kind: "wide handout" },
    el("div", { class: "pyrules-body", tabindex: 0 }, page),
    el("footer", {}, printer),
  ).close;
  const section = [...page.querySelectorAll("section")].find(
    (s) => rule && s.dataset.rule === rule,
  );
  section?.setAttribute("aria-current", "true");
  section?.scrollIntoView();
}
