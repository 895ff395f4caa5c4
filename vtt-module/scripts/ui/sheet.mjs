/** The compact character sheet, drawn from the game's own model of it. */

import { same } from "../data.mjs";
import { drawGroup, presetPicker } from "../sheet/groups.mjs";
import { mergeEdits } from "../sheet/merging.mjs";
import { explain, t, words } from "../text.mjs";
import { el } from "./dom.mjs";
import { openPanel } from "./panel.mjs";

/** @import { Client } from "../client.mjs" */
/** @import { Editing } from "../sheet/types.js" */
/** @import { Data } from "../types.js" */

/**
 * Only what the user changes is saved, so a wound taken while the sheet is open is not lost.
 * @param {Client} client
 * @param {string} token
 */
export function openSheet(client, token) {
  const { python, setting } = client.mirror;
  const { game } = setting;
  const comeBack = client.screen.rememberScene?.();
  const check = (/** @type {Data} */ sheet) => python.call("host.sheet", { game, sheet });
  const { people, gear } = python.call("host.presets", { game });
  const { fields, records, sheet: blank } = check({});
  const stored = () => ({ ...blank, ...client.mirror.token(token)?.sheet });
  const opened = stored();
  let typed = structuredClone(opened);

  /** @type {Editing} */
  const editing = { game, gear, newRow: (list, row) => check({ [list]: [row] }).sheet[list][0] };
  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });
  const content = el("div", {}, drawGroup(fields, typed, editing));
  const fromPreset = presetPicker("ui.sheet.preset", people, (data) => {
    typed = check(data).sheet;
    content.replaceChildren(drawGroup(fields, typed, editing));
  });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await comeBack?.();
      if (!client.mirror.token(token)) throw new Error(t("sheet.deleted"));
      const now = stored();
      const merged = mergeEdits(opened, typed, now);
      const checked = Object.entries(check(merged).sheet);
      const changed = checked.filter(([name]) => !same(merged[name], now[name]));
      const params = { changes: Object.fromEntries(changed) };
      const reply = await client.send({
        type: "play",
        action: "core.edit_sheet",
        actor: token,
        params,
      });
      if (reply.done) panel.close();
    } catch (error) {
      problem.replaceChildren(el("li", {}, explain(error, fields)));
    }
  }

  const logs = drawRecords(client, token, records);
  const body = el("div", { class: "pyrules-body pyrules-sheet" }, fromPreset, logs, content);
  const save = el("button", { type: "submit", class: "pyrules-primary" }, t("ui.save"));
  const form = el("form", { onsubmit }, body, el("footer", {}, problem, save));
  const subtitle = client.mirror.token(token)?.name;
  const panel = openPanel({ title: t("ui.sheet.title"), subtitle, kind: "wide" }, form);
}

/**
 * Logs that the rules keep, such as Resolve's. A sheet that cannot be read has none.
 * @param {Client} client
 * @param {string} token
 * @param {string[]} records
 */
function drawRecords(client, token, records) {
  try {
    return records
      .map((name) => client.ask("query", { name, params: { token } }))
      .filter(({ log }) => log.length)
      .map(({ standing, log }) => {
        const lines = log.map((/** @type {unknown} */ line) => el("li", {}, words(line)));
        return el("details", {}, el("summary", {}, words(standing)), el("ol", {}, lines));
      });
  } catch {
    return [];
  }
}
