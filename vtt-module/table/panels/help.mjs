/** The list of controls. */

import { t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";

const CONTROLS = ["move", "waypoint", "place", "menu", "select", "look", "tools", "undo"];
const HANDS = ["mouse", "touch", "keys"];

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
