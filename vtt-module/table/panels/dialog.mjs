/** The table's own small forms and questions, built from the shared fields and panels. */

import { explain, t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { drawField } from "../../scripts/ui/fields.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { askToChoose } from "../../scripts/ui/prompts.mjs";

/** @import { Data, Field, Text } from "../types.js" */
/** @typedef {Omit<Field, "label"> & {label?: Text, path?: string}} Blank `path` is Python's name for it. */

/**
 * What is typed goes to `save` as typed. If that throws, the form stays open and says why.
 * @param {{title: string, subtitle?: string, signal?: AbortSignal}} look
 * @param {Blank[]} blanks
 * @param {(values: Data) => void} save
 */
export function openDialog({ signal, ...look }, blanks, save) {
  const fields = blanks.map((blank) => ({ label: { key: `table.field.${blank.name}` }, ...blank }));
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  const drawn = fields.map((f) => drawField(f, f.value, (value) => (values[f.name] = value)));
  const problem = el("ul", { class: "pyrules-reasons", role: "alert" });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    try {
      save(values);
      panel.close();
    } catch (/** @type {any} */ error) {
      const field = fields.find(({ path }) => path && path === error.field)?.name;
      const named = field ? { ...error, field } : error;
      problem.replaceChildren(el("li", {}, explain(named, fields)));
    }
  }

  const body = el("div", { class: "pyrules-body" }, el("div", { class: "pyrules-fields" }, drawn));
  const submit = el("button", { type: "submit", class: "pyrules-primary" }, t("ui.save"));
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
 * @param {string} deed  The title, and the label of the button that agrees.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function confirm(deed, text) {
  const options = [
    { value: true, label: deed },
    { value: false, label: t("ui.cancel") },
  ];
  return !!(await askToChoose({ title: deed, text, options }));
}
