/** Questions that an action or an undo has to put to someone. */

import { sentence, t, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./fields.mjs";
import { openPanel } from "./panel.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import * as T from "../types.js" */

/**
 * @param {{title: string, text?: string, lines?: string[], options: T.Option[]}} question
 * @param {AbortSignal} [signal]  Withdraws the question.
 * @returns {Promise<any>} The chosen option's value, or null if it was closed.
 */
export function askToChoose({ title, text, lines = [], options }, signal) {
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
        text && el("p", {}, text),
        el(
          "ul",
          { class: "pyrules-reasons" },
          lines.map((line) => el("li", {}, line)),
        ),
        el("div", { class: "pyrules-choices" }, choices),
      ),
    );
    signal?.addEventListener("abort", panel.close);
  });
}

/**
 * @param {T.ChoiceRequest} request
 * @param {string} title  Whom it is put to.
 * @param {AbortSignal} [signal]
 * @returns {Promise<T.Answer | null>}
 */
export async function answerChoice({ label, options }, title, signal) {
  const choice = await askToChoose({ title, text: words(label), options }, signal);
  return choice === null ? null : { choice };
}

/**
 * Asks for the faces of real dice.
 * @param {T.DiceRequest} request
 * @param {string} title  Whose they are.
 * @param {AbortSignal} [signal]
 * @returns {Promise<T.Answer | null>}
 */
export function answerWithFaces({ label, count, sides }, title, signal) {
  return new Promise((resolve) => {
    let typed = "";
    const name = { key: "ui.faces", args: { count, sides } };
    const field = drawField(
      { name: "faces", kind: "text", label: name },
      "",
      (value) => (typed = value),
    );
    const problem = el("ul", { class: "pyrules-reasons", role: "alert" });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const faces = typed
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(Number);
      const wrong = wrongWith(faces, count, sides);
      if (wrong)
        return problem.replaceChildren(
          el("li", {}, t("error.at", { field: name, problem: wrong })),
        );
      resolve({ faces });
      panel.close();
    };
    const submit = el("button", { type: "submit", class: "pyrules-primary" }, t("ui.ok"));
    const body = el("div", { class: "pyrules-body" }, el("p", {}, words(label)), field);
    const form = el("form", { onsubmit }, body, el("footer", {}, problem, submit));
    const panel = openPanel({ title, kind: "prompt", onClose: () => resolve(null) }, form);
    signal?.addEventListener("abort", panel.close);
    field.querySelector("input")?.focus();
  });
}

/**
 * Python checks the faces too; catching a slip here saves typing the earlier rolls again.
 * @param {number[]} faces
 * @param {number} needed
 * @param {number} sides
 */
function wrongWith(faces, needed, sides) {
  if (!faces.every(Number.isInteger)) return t("error.whole_number");
  if (faces.length !== needed) return t("error.dice_count", { needed, given: faces.length });
  if (faces.some((face) => face < 1)) return t("error.at_least", { limit: 1 });
  return faces.some((face) => face > sides) ? t("error.at_most", { limit: sides }) : null;
}

/**
 * @param {Seat} seat
 * @param {NonNullable<T.Reply["refused"]>} refused
 * @returns {Promise<{force?: boolean, plead?: boolean} | null>}
 */
export function askToInsist(seat, { title, reasons, forcible }) {
  const insist = seat.screen.user().gm
    ? { value: { force: true }, label: t("ui.allow") }
    : { value: { plead: true }, label: t("ui.plead") };
  const options = [...(forcible ? [insist] : []), { value: null, label: t("ui.cancel") }];
  return askToChoose({
    title: words(title),
    lines: reasons.map((why) => seat.words(why)),
    options,
  });
}

/**
 * @param {Seat} seat
 * @param {T.Change[]} conflicts
 * @returns {Promise<{changed: "overwrite" | "keep"} | null>}
 */
export function askAboutConflicts(seat, conflicts) {
  const options = [
    { value: { changed: "keep" }, label: t("ui.conflict.keep") },
    { value: { changed: "overwrite" }, label: t("ui.conflict.overwrite") },
    { value: null, label: t("ui.cancel") },
  ];
  const lines = [...new Set(conflicts.map((conflict) => describe(seat, conflict)))];
  return askToChoose({
    title: t("ui.conflict.title"),
    text: t("ui.conflict.text"),
    lines,
    options,
  });
}

/**
 * @param {Seat} seat
 * @param {T.Change} conflict
 */
function describe({ mirror }, { kind, token, key, before, after }) {
  const named = sentence(`${mirror.setting.game}.${kind === "status" ? "status" : "field"}.${key}`);
  const what = (kind !== "memory" && named) || t(`ui.slot.${kind}`);
  const whose = token
    ? (mirror.token(token)?.name ?? t("ui.conflict.deleted"))
    : t("ui.conflict.scene");
  const numbers = typeof before === "number" && typeof after === "number";
  return t(numbers ? "ui.conflict.number" : "ui.conflict.other", { whose, what, before, after });
}
