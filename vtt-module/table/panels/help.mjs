/** The welcome on a first visit, and the whole list of controls. */

import { t } from "../../scripts/text.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { prefer, preference } from "../preferences.mjs";

/** @import { Table } from "../table.mjs" */

const FIRST_STEPS = new Map([
  ["skirmish", ["drag", "flank", "attack"]],
  ["night", ["ambush", "declare", "shoot"]],
]);
const CONTROLS = ["move", "waypoint", "place", "menu", "select", "look", "tools", "undo"];
const HANDS = ["mouse", "touch", "keys"];

/**
 * It stands beside the map, and so is in nobody's way.
 * @param {Table} table
 */
export function drawWelcome(table) {
  const element = el("section", { class: "pyrules welcome", hidden: !!preference("welcomed") });
  const dismiss = () => {
    prefer("welcomed", "yes");
    element.hidden = true;
  };
  table.on(["campaign", "language"], () => {
    const { id, cards } = table.encounter;
    const names = FIRST_STEPS.get(id) ?? [];
    if (element.hidden) return;
    if (cards.length > names.length) return dismiss();
    const steps = names.map((step) => el("li", {}, t(`table.welcome.${step}`)));
    element.ariaLabel = t("table.welcome.title");
    element.replaceChildren(
      el("h2", {}, t("table.welcome.title")),
      el("ol", {}, steps),
      el("small", {}, t("table.welcome.more")),
      el(
        "footer",
        {},
        button(t("table.help.title"), openHelp),
        button(t("table.welcome.dismiss"), dismiss, { class: "pyrules-primary" }),
      ),
    );
  });
  return element;
}

export function openHelp() {
  const head = HANDS.map((hand) => el("th", { scope: "col" }, t(`table.help.${hand}`)));
  const rows = CONTROLS.map((control) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, t(`table.help.${control}.name`)),
      HANDS.map((hand) => el("td", {}, t(`table.help.${control}.${hand}`))),
    ),
  );
  const chart = el("table", { class: "controls" }, el("tr", {}, el("td"), head), rows);
  const notes = ["marks", "saving"].map((note) => el("p", {}, t(`table.help.${note}`)));
  const body = el("div", { class: "pyrules-body" }, chart, notes);
  openPanel({ title: t("table.help.title"), kind: "wide" }, body);
}
