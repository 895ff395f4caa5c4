/** Draws the working: steps with their dice and rules, and charts. Forms and cards share it. */

import { mayRead } from "../cards.mjs";
import { sentence, t } from "../text.mjs";
import { button, el } from "./dom.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Die, Step, Text } from "../types.js" */

const TONES = new Set(["good", "bad", "result"]);

/**
 * @param {Seat} seat
 * @param {Step[]} steps
 */
export function drawSteps(seat, steps) {
  const user = seat.screen.user();
  const readable = steps.filter((step) => mayRead(user, step));
  return el(
    "ol",
    { class: "pyrules-steps" },
    readable.map((step) => drawStep(seat, step)),
  );
}

/**
 * @param {Seat} seat
 * @param {Step} step
 */
function drawStep(seat, { rule, text, dice, tone, secret }) {
  const look = {
    class: tone && TONES.has(tone) ? `pyrules-${tone}` : null,
    "data-secret": !!secret,
  };
  return el(
    "li",
    { ...look, title: secret ? t("ui.secret") : null },
    el(
      "span",
      {},
      seat.words(text),
      dice && el("span", { class: "pyrules-dice" }, dice.map(drawDie)),
    ),
    rule && drawRuleLink(seat, rule),
  );
}

/**
 * @param {Seat} seat
 * @param {string} rule
 */
function drawRuleLink(seat, rule) {
  const name = sentence(`rule.${rule}.name`) ?? String(rule);
  const look = { class: "pyrules-rule", title: name, "aria-label": t("ui.see_rule", { name }) };
  return button(/^[A-Z]\d+$/.test(rule) ? rule : "§", () => seat.screen.showRule(rule), look);
}

/**
 * @param {Die} die
 * @returns {HTMLElement}
 */
function drawDie({ face, mark, added }) {
  const look = { class: "pyrules-die", "data-mark": mark, title: mark && t(`ui.die.${mark}`) };
  const die = el("span", look, String(face));
  return added.length
    ? el(
        "span",
        { class: "pyrules-again" },
        die,
        added.flatMap((each) => ["+", drawDie(each)]),
      )
    : die;
}

/**
 * @param {Seat} seat
 * @param {{head: Text[], rows: unknown[][], current: number | null}} chart
 */
export function drawChart(seat, { head, rows, current }) {
  const drawRow = (/** @type {unknown[]} */ row, /** @type {number} */ n) =>
    el(
      "tr",
      { "aria-current": n === current && "true" },
      row.map((value) => el("td", {}, seat.words(value))),
    );
  return el(
    "table",
    { class: "pyrules-chart" },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        head.map((text) => el("th", { scope: "col" }, seat.words(text))),
      ),
    ),
    el("tbody", {}, rows.map(drawRow)),
  );
}
