/** The table's own small forms and questions, built from the shared fields and panels. */

import { explain, t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { drawField } from "../../scripts/ui/fields.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { askToChoose } from "../../scripts/ui/prompts.mjs";

/** @import { Data, Field, Text } from "../types.js" */
/** @typedef {Omit<Field, "label"> & {label?: Text, path?: string, redraws?: boolean}} Blank `path` is Python's name for it. */

/**
 * What is typed goes to `save` as typed. If that throws, the form stays open and says why.
 * @param {{title: string, subtitle?: string, submitLabel?: string, signal?: AbortSignal}} look
 * @param {Blank[] | ((typed: Data) => Blank[])} blanks  A function is asked again whenever a blank
 *   that `redraws` is changed.
 * @param {(values: Data, changed: Data) => void} save  `changed` is what the user has changed.
 */
export function openDialog({ signal, submitLabel = t("ui.save"), ...look }, blanks, save) {
  const list = el("div", { class: "pyrules-fields" });
  /** @type {Data} */
  const typed = {};
  /** @type {(Field & Blank)[]} */
  let fields = [];

  function draw() {
    const wanted = Array.isArray(blanks) ? blanks : blanks(typed);
    fields = wanted.map((blank) => ({ label: { key: `table.field.${blank.name}` }, ...blank }));
    const values = valuesNow();
    const drawn = fields.map((field) =>
      drawField(field, values[field.name], (value) => {
        typed[field.name] = value;
        if (field.redraws) redraw(field.name);
      }),
    );
    list.replaceChildren(...drawn);
  }

  /** @param {string} name  The field that keeps the focus. */
  function redraw(name) {
    draw();
    const field = list.querySelector(`[data-field="${name}"]`);
    const control = field?.querySelector("select, :checked") ?? field?.querySelector("input");
    if (control instanceof HTMLElement) control.focus();
  }

  function valuesNow() {
    const entries = fields.map(({ name, value }) => [name, name in typed ? typed[name] : value]);
    return Object.fromEntries(entries);
  }

  function changes() {
    const isChanged = (/** @type {Blank} */ { name, value }) =>
      name in typed && String(typed[name] ?? "") !== String(value ?? "");
    return Object.fromEntries(fields.filter(isChanged).map(({ name }) => [name, typed[name]]));
  }

  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    try {
      save(valuesNow(), changes());
      panel.close();
    } catch (/** @type {any} */ error) {
      const field = fields.find(({ path }) => path && path === error.field)?.name;
      const named = field ? { ...error, field } : error;
      problem.replaceChildren(el("li", {}, explain(named, fields)));
    }
  }

  draw();
  const body = el("div", { class: "pyrules-body" }, list);
  const submit = el("button", { type: "submit", class: "pyrules-primary" }, submitLabel);
  const form = el("form", { onsubmit }, body, el("footer", {}, problem, submit));
  const panel = openPanel({ ...look, kind: "dialog" }, form);
  signal?.addEventListener("abort", panel.close);
  form.querySelector("input")?.select();
}

/**
 * @param {string} name
 * @param {string[]} values
 * @param {(value: string) => string} [keyOf]
 */
export function choiceOf(name, values, keyOf = (value) => `table.value.${value}`) {
  const options = values.map((value) => ({ value, label: { key: keyOf(value) } }));
  return { name, kind: "choice", options };
}

/**
 * @param {string} title  Also the label of the button that agrees.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function confirm(title, text) {
  const options = [
    { value: true, label: title },
    { value: false, label: t("ui.cancel") },
  ];
  return !!(await askToChoose({ title, text, options }));
}
