/** One user's place at the table: from a right-click to a command, and back to what they are told. */

import { explain, t, words } from "./text.mjs";
import { ActionForm } from "./ui/form.mjs";
import { openMenu } from "./ui/menu.mjs";
import { askAboutConflicts, askToInsist } from "./ui/prompts.mjs";

/** @import { Mirror } from "./mirror.mjs" */
/** @import * as T from "./types.js" */

export class Seat {
  /** @type {ActionForm | null} */
  #form = null;

  /**
   * @param {Mirror} mirror
   * @param {T.Screen} screen
   */
  constructor(mirror, screen) {
    this.mirror = mirror;
    this.screen = screen;
  }

  /**
   * One of Python's `host.*` calls, as this user.
   * @param {string} op
   * @param {T.Data} [params]
   */
  ask(op, params = {}) {
    const { gm, owns, unseen = [] } = this.screen.user();
    return this.mirror.ask(op, { viewer: { gm, owns, unseen }, ...params });
  }

  /** @param {unknown} value */
  words(value) {
    return words(value, (token) => this.screen.knows(token));
  }

  /**
   * @param {string | null} actor  Null for the GM's own actions alone.
   * @param {{x: number, y: number}} at  In the window.
   */
  openMenu(actor, at) {
    const pointing = { actor, targets: this.screen.targets(), selected: this.screen.selected() };
    /** @type {{entries: T.Data[], summary: unknown[]}} */
    let menu;
    try {
      menu = this.ask("menu", pointing);
    } catch (error) {
      menu = { entries: [], summary: [explain(error)] };
    }
    const actions = menu.entries.map(({ action, label, section, refusals }) => ({
      label: words(label),
      section: words(section),
      reasons: refusals.map((/** @type {T.Text} */ reason) => this.words(reason)),
      run: () => this.start(action, actor),
    }));
    const items = [...actions, ...(this.screen.menuItems?.(actor) ?? [])];
    const title = this.#nameOf(actor) ?? t("core.section.gm");
    return openMenu({ title, summary: menu.summary.map((line) => this.words(line)), items }, at);
  }

  /**
   * Opens an action's form, or plays it at once if there is nothing to ask or show.
   * @param {string} action
   * @param {string | null} actor
   * @param {T.Data} [params]
   */
  start(action, actor, params = {}) {
    const pointing = { targets: this.screen.targets(), selected: this.screen.selected() };
    this.#open({
      params,
      subtitle: this.#nameOf(actor),
      describe: (params) => this.ask("form", { action, actor, params, ...pointing }),
      submit: (params, insisting) =>
        this.send({ type: "play", action, actor, params, ...insisting }),
    });
  }

  /**
   * Opens a card's form again, on the snapshot that it was worked from.
   * @param {T.Card} card
   */
  edit({ id, basis, plays: [{ action, actor, params }] }) {
    this.#open({
      params,
      editing: true,
      subtitle: t("ui.editing"),
      describe: (params) =>
        this.ask("form", { action, actor, params, snapshot: basis, vouched: true }),
      submit: (params, insisting) => this.send({ type: "edit", card: id, params, ...insisting }),
    });
  }

  /** The open form, to which a host passes clicks on the map. */
  get form() {
    return this.#form?.isOpen ? this.#form : null;
  }

  /**
   * Sends a command, and sees it through any refusal or conflict.
   * @param {T.Command} command
   * @returns {Promise<T.Reply>}
   */
  async send(command) {
    const reply = await this.screen.send(command);
    let again = null;
    if (reply.refused) again = await askToInsist(this, reply.refused);
    else if (reply.conflicts) again = await askAboutConflicts(this, reply.conflicts);
    else if (reply.notice) this.screen.notify(t(reply.notice), "warn");
    else if (reply.error) this.screen.notify(explain(reply.error), "error");
    return again ? this.send({ ...command, ...again }) : reply;
  }

  /** @param {import("./ui/form.mjs").Errand} errand */
  #open(errand) {
    this.form?.close();
    try {
      this.#form = new ActionForm(this, errand);
    } catch (error) {
      this.screen.notify(explain(error), "error");
    }
  }

  /** @param {string | null} token */
  #nameOf(token) {
    return [...(token ? this.mirror.source.tokens() : [])].find(({ id }) => id === token)?.name;
  }
}
