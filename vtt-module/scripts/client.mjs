/** One user's side of a scene: asks Python for menus and forms, and sends commands. */

import { ledgerOf } from "./cards.mjs";
import { explain, t, words } from "./text.mjs";
import { ActionForm } from "./ui/form.mjs";
import { askToInsist } from "./ui/prompts.mjs";

/** @import { Mirror } from "./mirror.mjs" */
/** @import * as T from "./types.js" */

export class Client {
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
   * Makes one of Python's `host.*` calls as this user.
   * @template {keyof T.Asked} Op
   * @param {Op} op
   * @param {T.Data} [params]
   */
  ask(op, params = {}) {
    const { gm, owns, unseen = [] } = this.screen.user();
    return this.mirror.ask(op, { viewer: { gm, owns, unseen }, ...params });
  }

  /**
   * Asks a rule's query. The answer is empty if that rule is off.
   * @template {keyof T.Queries} Name
   * @param {Name} name
   * @param {T.Data} [params]
   * @returns {Partial<T.Queries[Name]>}
   */
  query(name, params = {}) {
    return /** @type {any} */ (this.ask("query", { name, params }));
  }

  /** @param {unknown} value */
  words(value) {
    return words(value, (token) => this.screen.knows(token));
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
   * Opens a card's form again, on the scene as it was when the card was played.
   * @param {T.Card} card
   */
  edit(card) {
    const { action, actor, params = {} } = card.plays[0];
    const past = { card: card.id, cards: ledgerOf(card, this.screen.cards()) };
    /** @type {T.Data | undefined} */
    let snapshot;
    this.#open({
      params,
      editing: true,
      subtitle: t("ui.editing"),
      describe: (params) => {
        snapshot ??= this.ask("cards.scene_then", past).snapshot;
        return this.ask("form", { action, actor, params, snapshot, vouched: true });
      },
      submit: (params, insisting) =>
        this.send({ type: "edit", card: card.id, params, ...insisting }),
    });
  }

  /** The open form, to which a host passes clicks on the map. */
  get form() {
    return this.#form?.isOpen ? this.#form : null;
  }

  /**
   * Sends a command. If the rules refuse it, the user is told why and may insist.
   * @param {T.Command} command
   * @returns {Promise<T.Reply>}
   */
  async send(command) {
    const reply = await this.screen.send(command);
    let again = null;
    if (reply.refused) again = await askToInsist(this, reply.refused);
    else if (reply.notice) this.screen.notify(t(reply.notice), "warn");
    else if (reply.error) this.screen.notify(explain(reply.error), "error");
    return again ? this.send({ ...command, ...again }) : reply;
  }

  /** @param {import("./ui/form.mjs").FormRequest} request */
  #open(request) {
    this.form?.close();
    try {
      this.#form = new ActionForm(this, request);
    } catch (error) {
      this.screen.notify(explain(error), "error");
    }
  }

  /** @param {string | null} token */
  #nameOf(token) {
    return [...(token ? this.mirror.source.tokens() : [])].find(({ id }) => id === token)?.name;
  }
}
