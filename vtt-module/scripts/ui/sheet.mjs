/** The compact character sheet, drawn from the game's own model of it. */

import { randomId, same } from "../data.mjs";
import { explain, t, worded, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./fields.mjs";
import { openPanel } from "./panel.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Data, Field } from "../types.js" */

/**
 * Only what the user changes is saved, so a wound taken while the sheet is open is not lost.
 * @param {Seat} seat
 * @param {string} token
 */
export function openSheet(seat, token) {
  const { python, setting } = seat.mirror;
  const { game } = setting;
  const piece = seat.mirror.token(token);
  const check = (/** @type {Data} */ sheet) => python.call("host.sheet", { game, sheet });
  const { people, gear } = python.call("host.presets", { game });
  const { fields, records, sheet: blank } = check({});
  const opened = { ...blank, ...piece?.sheet };
  let sheet = structuredClone(opened);

  const body = el("div", { class: "pyrules-body" });
  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });
  const fromPreset = presetPicker("ui.sheet.preset", people, (data) => {
    sheet = check(data).sheet;
    draw();
  });

  /** @param {string} [opened]  The list that has just been added to. */
  function draw(opened) {
    body.replaceChildren(
      fromPreset,
      ...drawRecords(seat, token, records),
      drawGroup(fields, sheet, { gear, check, sheet, draw, opened }),
    );
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      const checked = Object.entries(check(sheet).sheet);
      const changes = Object.fromEntries(
        checked.filter(([name]) => !same(sheet[name], opened[name])),
      );
      const reply = await seat.send({
        type: "play",
        action: "core.edit_sheet",
        actor: token,
        params: { changes },
      });
      if (reply.done) panel.close();
    } catch (error) {
      problem.replaceChildren(el("li", {}, explain(error, fields)));
    }
  }

  draw();
  const save = el("button", { type: "submit", class: "pyrules-primary" }, t("ui.save"));
  const form = el("form", { onsubmit }, body, el("footer", {}, problem, save));
  const panel = openPanel(
    { title: t("ui.sheet.title"), subtitle: piece?.name, kind: "wide" },
    form,
  );
}

/**
 * Logs that the rules keep, such as Resolve's. A sheet that cannot be read has none.
 * @param {Seat} seat
 * @param {string} token
 * @param {string[]} records
 */
function drawRecords(seat, token, records) {
  try {
    return records
      .map((name) => seat.ask("query", { name, params: { token } }))
      .filter(({ log }) => log.length)
      .map(({ standing, log }) => {
        const lines = log.map((/** @type {unknown} */ line) => el("li", {}, words(line)));
        return el("details", {}, el("summary", {}, words(standing)), el("ol", {}, lines));
      });
  } catch {
    return [];
  }
}

/** @typedef {{gear: Data[], check(sheet: Data): Data, sheet: Data, draw(opened?: string): void, opened?: string}} Editing */

/**
 * @param {Field[]} fields
 * @param {Data} values  Changed in place.
 * @param {Editing} editing
 * @returns {HTMLElement}
 */
function drawGroup(fields, values, editing) {
  const drawn = fields.map((field) => {
    const set = (/** @type {unknown} */ value) => (values[field.name] = value);
    if (field.kind === "rows") return drawRows(field, (values[field.name] ??= []), editing);
    if (field.kind === "choice")
      return drawField({ ...field, kind: "drop_down" }, values[field.name], set);
    if (field.kind !== "group") return drawField(field, values[field.name], set);
    const group = values[field.name] ?? {};
    const element = drawGroup(field.fields ?? [], group, editing);
    // An optional group stays unset until something is typed into it.
    element.addEventListener("input", () => set(group));
    return el(
      "fieldset",
      { class: "pyrules-group", "data-field": field.name },
      el("legend", {}, words(field.label)),
      element,
    );
  });
  return el("div", { class: "pyrules-grid" }, drawn);
}

/**
 * @param {Field} field
 * @param {Data[]} rows  Changed in place.
 * @param {Editing} editing
 */
function drawRows({ name, label, fields = [] }, rows, editing) {
  const add = (/** @type {Data} */ row) => {
    const made = name === "items" ? { ...row, id: randomId() } : row;
    rows.push(editing.check({ [name]: [made] }).sheet[name][0]);
    editing.draw(name);
  };
  const drawn = rows.map((row, n) => {
    const first = row[fields[0].name];
    const title =
      words(fields[0].options?.find(({ value }) => value === first)?.label ?? first) || "…";
    const remove = () => {
      rows.splice(n, 1);
      editing.draw();
    };
    const open = editing.opened === name && n === rows.length - 1;
    return el(
      "details",
      { open },
      el("summary", {}, title),
      drawGroup(fields, row, editing),
      button(t("ui.remove", { name: title }), remove),
    );
  });
  const adders = [
    name === "items" && presetPicker("ui.sheet.add_preset", editing.gear, add),
    button(t("ui.add"), () => add({})),
  ];
  const look = { class: "pyrules-group", "data-field": name };
  return el(
    "fieldset",
    look,
    el("legend", {}, words(label)),
    drawn,
    el("div", { class: "pyrules-options" }, adders),
  );
}

/**
 * @param {string} key
 * @param {Data[]} presets
 * @param {(data: Data) => void} onPick
 */
function presetPicker(key, presets, onPick) {
  const options = presets.map(({ label, data }) => ({ label, value: data }));
  const field = { name: key, kind: "drop_down", label: { key }, optional: true, options };
  return drawField(field, null, (data) => data && onPick(worded(data)));
}
