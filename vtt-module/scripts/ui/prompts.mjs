/** Questions that an action or an undo has to put to someone. */

import { t, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { openForm } from "./draft-form.mjs";
import { Draft } from "./draft.mjs";
import { drawField } from "./fields.mjs";
import { openPanel } from "./panel.mjs";
import { drawWorkingSoFar } from "./working.mjs";

/** @import { Client } from "../client.mjs" */
/** @import * as T from "../types.js" */

/**
 * The first click of a double click may close a form, and leave a button under the second.
 * @template {HTMLElement} E
 * @param {E} element
 */
export function ignoreSecondClicks(element) {
  const stop = (/** @type {MouseEvent} */ click) => click.detail > 1 && click.stopPropagation();
  element.addEventListener("click", stop, { capture: true });
  return element;
}

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} [question.text]
 * @param {string[]} [question.lines]
 * @param {Node} [question.working]
 * @param {T.Option[]} question.options
 * @param {boolean} [question.hasDefault]  Enter chooses the first option.
 * @param {AbortSignal} [signal]  Withdraws the question.
 * @returns {Promise<any>} The chosen option's value, or null if the prompt was closed.
 */
export function askToChoose({ title, text, lines = [], working, options, hasDefault }, signal) {
  return new Promise((resolve) => {
    const choices = options.map(({ value, label, note, refusal }) => {
      const why = (refusal || note) && el("small", {}, words(refusal ?? note));
      const choose = () => {
        resolve(value);
        panel.close();
      };
      return button([words(label), why], choose, { disabled: !!refusal });
    });
    const panel = openPanel(
      { title, kind: "prompt", onClose: () => resolve(null) },
      el(
        "div",
        { class: "pyrules-body" },
        working,
        text && el("p", {}, text),
        el(
          "ul",
          { class: "pyrules-reasons" },
          lines.map((line) => el("li", {}, line)),
        ),
        ignoreSecondClicks(el("div", { class: "pyrules-choices" }, choices)),
      ),
    );
    if (hasDefault) makeDefault(choices[0]);
    signal?.addEventListener("abort", panel.close);
  });
}

/** @param {HTMLElement} choice */
function makeDefault(choice) {
  choice.classList.add("pyrules-primary");
  // An Enter that is still held down from a form must not answer.
  choice.addEventListener("keydown", (press) => {
    if (press.repeat && press.key === "Enter") press.preventDefault();
  });
  choice.focus({ preventScroll: true });
}

/**
 * @param {T.ChoiceRequest} request
 * @param {string} title  Names who is being asked.
 * @param {AbortSignal} [signal]
 * @param {import("../text.mjs").Knows} [knows]
 * @returns {Promise<T.Answer | null>}
 */
export async function answerChoice(request, title, signal, knows) {
  const { label, steps = [], earlier } = request;
  const options = request.options.map((each) =>
    each.value === earlier ? { ...each, note: { key: "card.earlier" } } : each,
  );
  const working = drawWorkingSoFar(steps, knows);
  // Other questions may come up while someone is typing. A review follows the GM's own click.
  const question = { title, text: words(label), working, options, hasDefault: "cards" in request };
  const choice = await askToChoose(question, signal);
  return choice === null ? null : { choice };
}

/**
 * @param {Client} client
 * @param {NonNullable<T.Reply["refused"]>} refused
 * @returns {Promise<{force?: boolean, plead?: boolean} | null>}
 */
export function askToInsist(client, { title, reasons, forcible }) {
  const insist = client.screen.user().gm
    ? { value: { force: true }, label: t("ui.allow") }
    : { value: { plead: true }, label: t("ui.plead") };
  const options = [...(forcible ? [insist] : []), { value: null, label: t("ui.cancel") }];
  return askToChoose({
    title: words(title),
    lines: reasons.map((why) => client.words(why)),
    options,
  });
}

/**
 * Asks the GM for a card's label, and for the prose that stands before it.
 * @param {Client} client
 * @param {T.Card} card
 */
export function askForNotes(client, card) {
  const fields = [
    { name: "label", label: t("card.notes.label") },
    { name: "prose", label: t("card.notes.prose"), long: true },
  ];
  const draft = new Draft({
    fields,
    comeBack: client.screen.rememberScene?.(),
    stored() {
      const now = client.screen.cards().find(({ id }) => id === card.id) ?? card;
      return { label: now.label ?? "", prose: now.prose ?? "", private: !!now.private };
    },
    save: async (_merged, notes) =>
      !!(await client.send({ type: "annotate", card: card.id, ...notes })).done,
  });
  const drawn = fields.map(({ name, label, long }) => {
    const control = long
      ? el("textarea", { rows: 6, maxlength: 20_000 })
      : el("input", { type: "text", maxlength: 500 });
    control.value = draft.values[name];
    control.oninput = () => (draft.values[name] = control.value);
    const look = { class: "pyrules-field", "data-field": name };
    return el("label", look, el("span", {}, label), control);
  });
  const privacy = drawField(
    { name: "private", kind: "toggle", label: { key: "card.notes.private" } },
    draft.values.private,
    (value) => (draft.values.private = value),
  );
  const body = el("div", { class: "pyrules-body pyrules-notes-form" }, drawn, privacy);
  const look = { title: t("card.notes.title"), subtitle: client.words(card.title), kind: "prompt" };
  openForm(look, draft, body);
  body.querySelector("input")?.focus();
}
