/**
 * The loop that runs an action. It sits with the GM, takes commands from anyone, and trusts none
 * of them: Python works every outcome out from the scene as the GM's client has it.
 */

import { mayTake, mayUndo, newCard, stateOf } from "./cards.mjs";
import { applyAll, changedSince, reversal, slotName } from "./changes.mjs";

/** @import { Mirror } from "./mirror.mjs" */
/** @import * as T from "./types.js" */

/**
 * @typedef {object} Intent
 * @property {T.Data} ask  The params of `host.play`, without the answers.
 * @property {Record<string, T.Answer>} [answers]
 * @property {boolean} [plead]
 * @property {() => boolean} [holds]  Checked again before each replay.
 * @property {(outcome: T.Data, play: T.Play) => Promise<T.Reply>} commit
 */

const DONE = /** @type {const} */ ({ done: true });
const NOT_ALLOWED = { notice: "ui.notice.not_allowed" };
const GONE = { notice: "ui.notice.gone" };

export class Referee {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Mirror} mirror
   * @param {T.Keeper} keeper
   */
  constructor(mirror, keeper) {
    this.mirror = mirror;
    this.keeper = keeper;
  }

  /**
   * @param {T.Command} command
   * @param {T.User} user  As the host knows them, never as the command claims.
   * @returns {Promise<T.Reply>}
   */
  async handle(command, user) {
    try {
      if (command.type === "play") return await this.#play(command, user);
      if (command.type === "take") return await this.#take(command, user);
      if (command.type === "edit") return await this.#edit(command, user);
      return await this.#inTurn(() => this.#mark(command, user));
    } catch (/** @type {any} */ error) {
      if (!error?.problem) console.warn("pyrules:", error);
      const { message = String(error), field, problem, details } = error ?? {};
      return { error: { message, field, problem, details } };
    }
  }

  /**
   * One change of the game at a time. Nobody is waited for in here.
   * @template R
   * @param {() => R | Promise<R>} work
   */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {string} id */
  #card(id) {
    const card = this.keeper.card(id);
    if (card) this.mirror.python.call("host.check", { card });
    return card ? structuredClone(card) : null;
  }

  /**
   * Replays until the action ends, fetching each answer that it asks for.
   * @param {Intent} intent
   * @param {T.User} user
   * @returns {Promise<T.Reply>}
   */
  async #run({ ask, plead, holds, commit, ...intent }, user) {
    const viewer = { gm: user.gm, owns: user.owns, unseen: user.unseen ?? [] };
    const answers = { ...intent.answers };
    for (;;) {
      /** @type {T.Data} */
      const result = await this.#inTurn(async () => {
        if (holds && !holds()) return { reply: GONE };
        const { outcome, ...rest } = this.mirror.ask("play", { ...ask, viewer, answers });
        if (!outcome) return rest;
        const { params, overruled, steps } = outcome;
        const made = {
          action: ask.action,
          actor: ask.actor ?? null,
          params,
          answers,
          user: user.id,
        };
        return {
          reply: await commit(outcome, {
            ...made,
            lit: null,
            overruled,
            steps,
            changes: [],
            prior: 0,
          }),
        };
      });
      if (result.reply) return result.reply;
      if (result.refused) {
        const denial = await this.#appeal(result.refused, ask.actor, user, plead);
        if (denial) return denial;
        ask = { ...ask, force: true };
        continue;
      }
      const answer = await this.keeper.ask(result.request, user);
      if (!answer || isBlank(answer, result.request)) return { cancelled: true };
      answers[result.request.key] = merged(answers[result.request.key], answer, result.request);
      ask = { ...ask, params: result.params };
    }
  }

  /**
   * Null if the GM allows what the rules refused. A secret reason goes to the GM unasked.
   * @param {T.Data} refused
   * @param {string | null} actor
   * @param {T.User} user
   * @param {boolean} [plead]
   * @returns {Promise<T.Reply | null>}
   */
  async #appeal({ title, all, told, forcible }, actor, user, plead) {
    if (!forcible || (told.length && !plead))
      return { refused: { title, reasons: told, forcible } };
    const who = actor ? this.mirror.token(actor)?.name : "";
    const label = { key: "ui.plea", args: { who, action: title, reasons: all } };
    const options = ["allow", "refuse"].map((value) => ({ value, label: { key: `ui.${value}` } }));
    const request = { key: "plea", who: null, by_gm: true, label, options };
    const answer = await this.keeper.ask({ kind: "choice", ...request }, user);
    return answer?.choice === "allow" ? null : { notice: "ui.notice.denied" };
  }

  /**
   * @param {T.Effect[]} effects
   * @param {(changes: T.Change[]) => T.Card | null} cardOf
   */
  async #apply(effects, cardOf) {
    const tokens = [...new Set(effects.flatMap(({ token }) => token ?? []))];
    try {
      await applyAll(this.keeper, effects, async (changes) => {
        this.mirror.touch();
        this.mirror.ask("check", { tokens });
        const card = cardOf(changes);
        if (card) await this.keeper.saveCard(card);
      });
    } finally {
      this.mirror.touch();
    }
    return DONE;
  }

  /**
   * @param {T.PlayCommand} command
   * @param {T.User} user
   */
  #play({ action, actor, params, force, plead, veiled, prior = [] }, user) {
    this.mirror.python.call("host.check", { changes: prior });
    if (!prior.every((change) => isOwnSheet(change, actor))) return NOT_ALLOWED;
    /** @type {Intent["commit"]} */
    const commit = (outcome, play) => {
      const fight = this.mirror.setting.combat?.id;
      return this.#apply(outcome.effects, (changes) => {
        if (!play.steps.length) return null;
        const made = { ...play, changes: [...prior, ...changes], prior: prior.length };
        const card = newCard(outcome, made, this.mirror.setting.combat?.id ?? fight ?? null);
        return veiled ? { ...card, veiled: true } : card;
      });
    };
    return this.#run(
      { ask: { action, actor, params, force: user.gm && !!force }, plead, commit },
      user,
    );
  }

  /**
   * @param {T.OfferCommand} command
   * @param {T.User} user
   * @param {T.Play["answers"]} [answers]
   */
  async #take({ card: id, offer: index, seen, force, plead }, user, answers) {
    const card = this.#card(id);
    const offer = card && stateOf(card) === seen && card.offers.find((_, n) => n === index);
    if (!offer) return GONE;
    if (!mayTake(user, card, offer)) return NOT_ALLOWED;
    const { action, actor, params, group, lit } = offer;
    const holds = () => this.#unchanged(card);
    /** @type {Intent["commit"]} */
    const commit = (outcome, play) =>
      this.#apply(outcome.effects, (changes) => ({
        ...card,
        plays: [...card.plays, { ...play, lit, changes }],
        offers: [...card.offers.filter((each) => each.group !== group), ...outcome.offers],
      }));
    const ask = { action, actor, params, vouched: true, force: user.gm && !!force };
    // The card has already decided whom this concerns, seen or not.
    return this.#run({ ask, answers, plead, holds, commit }, { ...user, unseen: [] });
  }

  /**
   * Plays the card again on the snapshot that it kept, then takes the offers that had been taken.
   * @param {T.EditCommand} command
   * @param {T.User} user
   */
  async #edit({ card: id, params, force, changed }, user) {
    const card = this.#card(id);
    if (!card?.basis || card.undone) return GONE;
    if (!user.gm) return NOT_ALLOWED;
    const [first, ...taken] = card.plays;
    const { action, actor, answers } = first;
    const ask = { action, actor, params, snapshot: card.basis, vouched: true, compare: true };
    const forced = { ...ask, force: !!force || first.overruled.length > 0 };
    /** @type {Intent["commit"]} */
    const commit = (outcome, play) => this.#rework(card, outcome, play, changed);
    const holds = () => this.#unchanged(card);
    const reply = await this.#run({ ask: forced, answers, holds, commit }, user);
    for (const play of reply.done ? taken : []) {
      const now = /** @type {T.Card} */ (this.#card(id));
      const offer = now.offers.findIndex(
        ({ action, actor, lit }) =>
          action === play.action && actor === play.actor && lit === play.lit,
      );
      if (offer >= 0)
        await this.#take({ type: "take", card: id, offer, seen: stateOf(now) }, user, play.answers);
    }
    return reply;
  }

  /**
   * @param {T.Card} card
   * @param {T.Data} outcome
   * @param {T.Play} play
   * @param {T.EditCommand["changed"]} changed
   * @returns {Promise<T.Reply>}
   */
  async #rework(card, outcome, play, changed) {
    const { prior, user } = card.plays[0];
    const all = card.plays.flatMap(({ changes }) => changes);
    const own = all.slice(prior);
    const known = new Set(own.map(slotName));
    /** @type {T.Change[]} */
    const stale = outcome.stale.filter((/** @type {T.Slot} */ slot) => !known.has(slotName(slot)));
    const conflicts = [...changedSince(this.keeper, own), ...stale];
    if (conflicts.length && !changed) return { conflicts };
    const kept = changed === "keep" ? conflicts : [];
    const skipped = new Set(kept.map(slotName));
    const back = reversal(own, kept);
    const forth = outcome.effects.filter(
      (/** @type {T.Slot} */ slot) => !skipped.has(slotName(slot)),
    );
    return this.#apply([...back, ...forth], (changes) => ({
      ...card,
      title: outcome.title,
      edited: true,
      plays: [
        { ...play, user, prior, changes: [...all.slice(0, prior), ...changes.slice(back.length)] },
      ],
      offers: outcome.offers,
    }));
  }

  /**
   * The commands that need no replay.
   * @param {T.OfferCommand | T.UndoCommand | T.ReleaseCommand} command
   * @param {T.User} user
   * @returns {Promise<T.Reply>}
   */
  async #mark(command, user) {
    const card = this.#card(command.card);
    if (!card || card.undone) return GONE;
    if (command.type === "undo") return this.#undo(card, user, command.changed);
    if (command.type === "release" && user.gm) {
      card.veiled = false;
    } else if (command.type === "decline") {
      const offer =
        stateOf(card) === command.seen && card.offers.find((_, n) => n === command.offer);
      if (!offer) return GONE;
      if (!mayTake(user, card, offer)) return NOT_ALLOWED;
      card.offers = card.offers.filter(({ group }) => group !== offer.group);
    } else {
      return NOT_ALLOWED;
    }
    return this.#apply([], () => card);
  }

  /**
   * @param {T.Card} card
   * @param {T.User} user
   * @param {T.UndoCommand["changed"]} changed
   */
  #undo(card, user, changed) {
    if (!mayUndo(user, card)) return NOT_ALLOWED;
    const changes = card.plays.flatMap((play) => play.changes);
    const conflicts = changedSince(this.keeper, changes);
    if (conflicts.length && !user.gm) return { notice: "ui.notice.changed_since" };
    if (conflicts.length && !changed) return { conflicts };
    const effects = reversal(changes, changed === "keep" ? conflicts : []);
    return this.#apply(effects, () => ({ ...card, undone: true, offers: [], basis: null }));
  }

  /** @param {T.Card} card */
  #unchanged(card) {
    return JSON.stringify(this.keeper.card(card.id)) === JSON.stringify(card);
  }
}

/**
 * Whether a change is one that the actor's owner could have made by hand.
 * @param {T.Change} change
 * @param {string | null} [actor]
 */
function isOwnSheet({ kind, token }, actor) {
  return !!actor && token === actor && ["sheet", "item", "gear", "status"].includes(kind);
}

/**
 * An answer that would only bring the same request round again.
 * @param {T.Answer} answer
 * @param {T.Request} request
 */
function isBlank({ faces, parts, choice }, request) {
  if (request.kind === "dice") return !faces?.length && !parts;
  return (
    request.kind === "choice" && !request.options.some((o) => o.value === choice && !o.refusal)
  );
}

/**
 * Dice already rolled stay, and the new ones follow them.
 * @param {T.Answer | undefined} earlier
 * @param {T.Answer} answer
 * @param {T.Request} request
 * @returns {T.Answer}
 */
function merged(earlier, answer, request) {
  if (request.kind !== "dice" || !earlier?.faces?.length) return answer;
  return { ...earlier, faces: [...earlier.faces, ...(answer.faces ?? [])] };
}
