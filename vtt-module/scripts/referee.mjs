/**
 * Carries out commands. It sits with the GM and takes them from anyone: Python checks each one and
 * works it out from the scene as the GM's client has it. What is left to do here is to fetch the
 * dice and choices that Python asks for, and to write the result.
 */

import { forTheLedger, ledgerOf, ledgerStart } from "./cards.mjs";
import { applyAll } from "./changes.mjs";
import { randomId } from "./data.mjs";

/** @import { Mirror } from "./mirror.mjs" */
/** @import * as T from "./types.js" */

const CORRECTIONS = ["undo", "edit", "resume"];

/**
 * Shared by every scene's referee, since scenes share their characters.
 * @type {Promise<unknown>}
 */
let queue = Promise.resolve();
let lastPlayed = 0;

/**
 * One change of the game at a time. Nobody is waited for in here.
 * @template R
 * @param {() => R | Promise<R>} work
 */
export function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export class Referee {
  /**
   * @param {Mirror} mirror
   * @param {T.Host} host
   */
  constructor(mirror, host) {
    this.mirror = mirror;
    this.host = host;
  }

  /**
   * @param {T.Command} command
   * @param {T.User} user  As the host knows them, never as the command claims.
   * @returns {Promise<T.Reply>}
   */
  async handle(command, user) {
    try {
      return await this.#run(command, user);
    } catch (/** @type {any} */ error) {
      if (!error?.problem) console.warn("pyrules:", error);
      const { message = String(error), field, problem, details } = error ?? {};
      return { error: { message, field, problem, details } };
    }
  }

  /**
   * Gives Python the command, and then each answer that it asks for, until it is done or stopped.
   * @param {T.Command} command
   * @param {T.User} user
   * @returns {Promise<T.Reply>}
   */
  async #run(command, user) {
    /** @type {{key: string, answer: T.Answer | null}[]} */
    const replies = [];
    let allowed = false;
    /** @type {{run: number, answer: T.Answer | null} | null} */
    let answered = null;
    const card = CORRECTIONS.includes(command.type) && this.#cardOf(command);
    if (card) await this.host.loadCards?.(ledgerStart(card, this.host.cards()));
    for (;;) {
      const attempt = () => this.#attempt(command, { user, replies, allowed }, answered);
      const { refused, request, params, run = 0, ...result } = await inTurn(attempt);
      answered = null;
      if (refused) {
        const denial = await this.#appeal(refused, command, user);
        if (denial) return denial;
        allowed = true;
      } else if (request) {
        const given = await this.host.ask(request, user);
        if (given === "withdrawn") return { cancelled: true };
        answered = { run, answer: isBlank(given, request) ? null : given };
        replies.push({ key: request.key, answer: answered.answer });
        // Whom the action is about must not change while someone is rolling.
        if (command.type === "play") command = { ...command, params };
      } else {
        return result;
      }
    }
  }

  /**
   * Python goes on from the request that has been answered. If the scene has changed meanwhile,
   * the command is given again with all its replies.
   * @param {T.Command} command
   * @param {T.Data} occasion
   * @param {T.Data | null} answered
   * @returns {Promise<T.CommandResult & {done?: true}>}
   */
  async #attempt(command, occasion, answered) {
    let result = answered && this.mirror.ask("cards.answer", answered);
    if (!result || result.stale || result.needs_whole_cards) {
      lastPlayed = Math.max(Date.now(), lastPlayed + 1);
      const made = { log: this.host.log?.(), at: lastPlayed, new_id: randomId() };
      const cards = this.#cardsFor(command);
      const give = (/** @type {object[]} */ cards) =>
        this.mirror.ask("cards.command", { command, cards, ...occasion, ...made });
      const own = "card" in command && command.card;
      result = give(cards.map((card) => (card.id === own ? card : forTheLedger(card))));
      if (result.needs_whole_cards) result = give(cards);
    }
    if (!result.effects) return result;
    await this.#write(result.effects, result.cards ?? []);
    return { done: true };
  }

  /** @param {T.Command} command */
  #cardOf(command) {
    return "card" in command && this.host.card(command.card);
  }

  /** @param {T.Command} command */
  #cardsFor(command) {
    const card = this.#cardOf(command);
    if (!card) return [];
    return CORRECTIONS.includes(command.type) ? ledgerOf(card, this.host.cards()) : [card];
  }

  /**
   * @param {T.Effect[]} effects
   * @param {T.Card[]} cards
   */
  async #write(effects, cards) {
    const tokens = [...new Set(effects.flatMap(({ token }) => token ?? []))];
    try {
      await applyAll(this.host, effects, cards, () => {
        this.mirror.touch();
        this.mirror.ask("check", { tokens });
      });
    } finally {
      this.mirror.touch();
    }
  }

  /**
   * Null if the GM allows what the rules refused. A secret reason goes to the GM unasked.
   * @param {T.Refused} refused
   * @param {T.Command} command
   * @param {T.User} user
   * @returns {Promise<T.Reply | null>}
   */
  async #appeal({ title, who, all, told, forcible }, command, user) {
    const pleads = "plead" in command && command.plead;
    if (!forcible || (told.length && !pleads))
      return { refused: { title, reasons: told, forcible } };
    const label = { key: "ui.plea", args: { who, action: title, reasons: all } };
    const options = ["allow", "refuse"].map((value) => ({ value, label: { key: `ui.${value}` } }));
    const request = { key: "plea", who: null, by_gm: true, label, options };
    const answer = await this.host.ask({ kind: "choice", ...request }, user);
    if (answer === "withdrawn") return { cancelled: true };
    return answer?.choice === "allow" ? null : { notice: "ui.notice.denied" };
  }
}

/**
 * An answer that would only bring the same request round again.
 * @param {T.Answer | null} answer
 * @param {T.Request} request
 */
function isBlank(answer, request) {
  if (!answer) return true;
  if (request.kind === "dice") return !answer.faces?.length && !answer.parts;
  if (request.kind === "lookup") return false;
  return !request.options.some(({ value, refusal }) => value === answer.choice && !refusal);
}
