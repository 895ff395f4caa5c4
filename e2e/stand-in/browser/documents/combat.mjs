import { deprecated } from "../../common/strict.mjs";
import { Roll } from "../dice/roll.mjs";
import { ChatMessage } from "./chat-message.mjs";
import { Document } from "./document.mjs";

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has("dead"));
  }
  get visible() {
    return this.isOwner || !this.hidden;
  }
  get players() {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }

  prepareData() {
    super.prepareData();
    this.name ||= this.token?.name ?? this.actor?.name ?? "Unknown";
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  getInitiativeRoll(formula) {
    return new Roll(formula ?? CONFIG.Combat.initiative.formula, this.actor?.getRollData());
  }

  $onDelete() {
    if (game.user.isActiveGM) this.token?.clearMovementHistory();
  }
}

/** `turn` is an index into `turns`, and nothing here corrects it when a combatant comes or goes. */
export class Combat extends Document {
  static documentName = "Combat";

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get started() {
    return this.round > 0;
  }
  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  prepareData() {
    super.prepareData();
    this.scene = game.scenes.get(this._source.scene) ?? null;
    this.previous = this.$state ?? { round: null, turn: null, tokenId: null, combatantId: null };
    this.setupTurns();
  }

  setupTurns() {
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    const { round, turn, combatant } = this;
    this.current = this.$state = {
      round,
      turn,
      tokenId: combatant?.tokenId ?? null,
      combatantId: combatant?.id ?? null,
    };
    return this.turns;
  }

  _sortCombatants(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  getCombatantByToken(token) {
    if (game.release.generation >= 14) deprecated("Combat#getCombatantByToken");
    return this.getCombatantsByToken(token)[0] ?? null;
  }

  async #advance(hook, changes, options = {}) {
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  startCombat() {
    return this.#advance("combatStart", { round: 1, turn: 0 });
  }
  nextRound() {
    return this.#advance("combatRound", { round: this.round + 1, turn: 0 }, { direction: 1 });
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return this.#advance("combatTurn", { round: this.round, turn }, { direction: 1 });
  }

  previousTurn() {
    if (this.turn > 0)
      return this.#advance(
        "combatTurn",
        { round: this.round, turn: this.turn - 1 },
        { direction: -1 },
      );
    const round = Math.max(0, this.round - 1);
    return this.#advance(
      "combatRound",
      { round, turn: round ? this.turns.length - 1 : null },
      { direction: -1 },
    );
  }

  async endCombat() {
    await this.delete();
    return this;
  }

  async #rank(changes) {
    const { combatantId } = this.current;
    await this.updateEmbeddedDocuments("Combatant", changes, { turnEvents: false });
    const turn = this.turns.findIndex(({ id }) => id === combatantId);
    if (turn >= 0) await this.update({ turn }, { turnEvents: false });
    return this;
  }

  async setInitiative(_id, initiative) {
    await this.#rank([{ _id, initiative }]);
  }

  async rollInitiative(ids, { formula } = {}) {
    const changes = [];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      changes.push({ _id: combatant.id, initiative: roll.total });
      await roll.toMessage({
        speaker: ChatMessage.getSpeaker({ actor: combatant.actor, token: combatant.token }),
        flavor: "Initiative",
      });
    }
    return this.#rank(changes);
  }

  rollAll(options) {
    return this.rollInitiative(
      this.turns.filter(({ initiative }) => initiative === null).map(({ id }) => id),
      options,
    );
  }

  async $changedWithin({ turnEvents, action, parent }) {
    ui.combat.render();
    const { previous, current } = this;
    const moved = previous.round !== current.round || previous.combatantId !== current.combatantId;
    if (!moved || !this.started || turnEvents === false || (action !== "update" && !parent)) return;
    if (this.$announced === current) return;
    this.$announced = current;
    await (game.user.isActiveGM ? this.combatant?.token?.clearMovementHistory() : null);
    Hooks.callAll("combatTurnChange", this, previous, current);
  }

  $onDelete() {
    if (game.user.isActiveGM)
      for (const { token } of this.combatants) token?.clearMovementHistory();
  }
}
