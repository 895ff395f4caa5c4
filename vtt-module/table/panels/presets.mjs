/** Tokens that the GM has saved, to add again in any encounter. */

import { randomId } from "../../scripts/data.mjs";
import { t } from "../../scripts/text.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { put, sheetOf, withoutUnusedPictures } from "../campaign/campaign.mjs";
import { drawPortrait } from "../map/portrait.mjs";
import { confirm } from "./dialog.mjs";
import { notify } from "./notices.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { TokenData, Preset } from "../types.js" */

/**
 * The preset takes the token's name without its number, and is unhurt.
 * @param {Table} table
 * @param {TokenData} token
 */
export async function savePreset(table, token) {
  const { game } = table.encounter;
  const { side = null, width = 1, icon, picture } = token;
  const name = token.name.replace(/ \d+$/, "");
  const sheet = unhurt(sheetOf(table.campaign, token) ?? {});
  const old = table.campaign.presets.find((each) => each.game === game && each.name === name);
  if (old && !(await confirm(t("table.presets.replace"), t("table.presets.sure", { name }))))
    return;
  const preset = { id: old?.id ?? randomId(), game, name, side, width, icon, picture, sheet };
  setPresets(table, put(table.campaign.presets, preset));
  notify(t("table.presets.saved", { name }), "info");
}

/** @param {Preset["sheet"]} sheet */
function unhurt({ wounds: _w, death_saves: _d, ...sheet }) {
  return sheet.max_hp ? { ...sheet, hp: sheet.max_hp } : sheet;
}

/** @type {(table: Table, presets: Preset[]) => void} */
function setPresets(table, presets) {
  table.history.step(withoutUnusedPictures({ ...table.campaign, presets }));
}

/** @param {Table} table */
export function openPresets(table) {
  const body = el("div", { class: "pyrules-body" });

  /** @param {Preset} preset */
  function drawRow(preset) {
    const { id, name, game } = preset;
    const forget = () => {
      const others = table.campaign.presets.filter((each) => each.id !== id);
      setPresets(table, others);
      draw();
      panel.element.focus();
    };
    const about = el("span", {}, el("b", {}, name), el("small", {}, t(`${game}.name`)));
    const remove = button("×", forget, { "aria-label": t("ui.remove", { name }) });
    return el("li", {}, drawPortrait(table, preset), about, remove);
  }

  function draw() {
    const list = el("ul", { class: "characters" }, table.campaign.presets.map(drawRow));
    body.replaceChildren(list, el("small", {}, t("table.presets.about")));
  }

  draw();
  const panel = openPanel({ title: t("table.presets.title"), kind: "dialog" }, body);
}
