/** The ways of writing a post that forums and chats understand. */

/**
 * @typedef {object} Markup
 * @property {(text: string) => string} escape
 * @property {(text: string) => string} bold
 * @property {(lines: string[]) => string} list
 */

/** @type {Record<string, Markup>} */
export const MARKUP = {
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
