/** A round's cards as text to paste, for a game played by post. */

import { t, words } from "../text.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./fields.mjs";
import { openPanel } from "./panel.mjs";

/** @import { Seat } from "../seat.mjs" */
/** @import { Card, Die, Step } from "../types.js" */

/** @type {Record<string, {escape(text: string): string, bold(text: string): string, list(lines: string[]): string}>} */
const MARKUP = {
  plain: {
    escape: (text) => text,
    bold: (text) => text,
    list: (lines) => lines.map((line) => `  ${line}`).join("\n"),
  },
  markdown: {
    escape: (text) => text.replace(/[\\`*_[\]<>#|~&]/g, "\\$&"),
    bold: (text) => `**${text}**`,
    list: (lines) => lines.map((line) => `- ${line}`).join("\n"),
  },
  bbcode: {
    // Forums share no escape, but an empty tag after the bracket breaks up a name's own tag on all.
    escape: (text) => text.replaceAll("[", "[[i][/i]"),
    bold: (text) => `[b]${text}[/b]`,
    list: (lines) => `[list]\n${lines.map((line) => `[*]${line}\n`).join("")}[/list]`,
  },
};

/**
 * @param {Die} die
 * @returns {string}
 */
function faces({ face, added }) {
  return [face, ...added.map(faces)].join("+");
}

/**
 * @param {Card[]} cards
 * @param {{round: number, markup: string, secrets: boolean}} choices
 */
function digest(cards, { round, markup, secrets }) {
  const { escape, bold, list } = MARKUP[markup];
  const line = (/** @type {Step} */ { text, dice }) =>
    escape(words(text) + (dice ? ` (${dice.map(faces).join(" ")})` : ""));
  const entries = cards
    .filter((card) => card.round === round)
    .map(({ title, actor, plays }) => {
      const steps = plays.flatMap((play) => play.steps).filter(({ secret }) => secrets || !secret);
      const heading = escape(actor ? `${words(actor)}: ${words(title)}` : words(title));
      return steps.length ? `${bold(heading)}\n${list(steps.map(line))}` : "";
    });
  return [bold(t("core.round", { round })), ...entries.filter(Boolean)].join("\n\n");
}

/** @param {Seat} seat */
export function openDigest(seat) {
  const combat = seat.mirror.setting.combat;
  const cards = seat.screen.cards().filter(({ undone, fight }) => !undone && fight === combat?.id);
  const rounds = [...new Set(cards.map(({ round }) => round))];
  const choices = { round: rounds.at(-1) ?? combat?.round ?? 1, markup: "plain", secrets: false };
  const output = el("textarea", { readonly: true, rows: 14, "aria-label": t("ui.digest.title") });
  const write = () => (output.value = digest(cards, choices));
  const fields = [
    {
      name: "round",
      kind: "choice",
      options: rounds.map((value) => ({ value, label: String(value) })),
    },
    {
      name: "markup",
      kind: "choice",
      options: Object.keys(MARKUP).map((value) => ({ value, label: t(`ui.digest.${value}`) })),
    },
    { name: "secrets", kind: "toggle" },
  ].map((field) =>
    drawField(
      { ...field, label: { key: `ui.digest.${field.name}` } },
      Reflect.get(choices, field.name),
      (value) => {
        Reflect.set(choices, field.name, value);
        write();
      },
    ),
  );
  const copy = async () => {
    const copied = await copyFrom(output);
    seat.screen.notify(t(copied ? "ui.copied" : "ui.not_copied"), copied ? "info" : "warn");
  };
  write();
  const body = el(
    "div",
    { class: "pyrules-body" },
    el("div", { class: "pyrules-fields" }, fields),
    output,
  );
  const footer = el("footer", {}, button(t("ui.copy"), copy, { class: "pyrules-primary" }));
  openPanel({ title: t("ui.digest.title"), kind: "wide" }, body, footer);
}

/** @param {HTMLTextAreaElement} area */
export async function copyFrom(area) {
  area.select();
  try {
    await navigator.clipboard.writeText(area.value);
    return true;
  } catch {
    // Plain http has no clipboard API.
    return document.execCommand("copy");
  }
}
