import { syntheticSource } from "../../common/database.mjs";
import { cornerAt, occupiedOffsets, tokenSize } from "../../common/layout.mjs";
import { Document } from "./document.mjs";
import { completePath, measure, planMovement, travel } from "./movement.mjs";

export class TokenDocument extends Document {
  static documentName = "Token";

  get $absent() {
    return ["depth", "level", "includedInLevel"];
  }
  get object() {
    return this.$object ?? null;
  }
  get rendered() {
    return this.object !== null;
  }
  get isLinked() {
    return this.actorLink;
  }
  get isSecret() {
    return this.disposition === -2 && !this.testUserPermission(game.user, "OBSERVER");
  }
  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }
  get inCombat() {
    return this.combatant !== null;
  }
  get movementHistory() {
    return this._movementHistory;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    this.$actor ??= new CONFIG.Actor.documentClass(syntheticSource(game.$world, this._source), {
      parent: this,
      $stored: true,
    });
    return this.$actor;
  }

  $refreshActor() {
    if (this.baseActor) this.$actor?.$adopt(syntheticSource(game.$world, this._source));
  }

  /** On the open canvas, `x` and `y` follow the animation and not the source. */
  prepareData() {
    const shown = this.object && !this.object.isPreview ? { x: this.x, y: this.y } : {};
    super.prepareData();
    Object.assign(this, shown);
    if ("level" in this._source)
      this.includedInLevel = (level) => (level.id ?? level) === this.level;
    this.$refreshActor();
  }

  getUserLevel(user) {
    return this.baseActor?.getUserLevel(user) ?? 0;
  }
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  $position(data = {}) {
    const fields = ["x", "y", "elevation", "width", "height", "shape", "depth", "level"].filter(
      (field) => field in this._source,
    );
    return Object.fromEntries(fields.map((field) => [field, data[field] ?? this[field]]));
  }

  getSize(data) {
    return tokenSize(this.parent.grid, this.$position(data));
  }

  getCenterPoint(data) {
    const { x, y, elevation } = this.$position(data);
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getSnappedPosition(data) {
    const position = this.$position(data);
    const [first] = occupiedOffsets(this.parent.grid, position);
    const { x, y } = first ? cornerAt(this.parent.grid, position, first) : position;
    return { x, y, elevation: position.elevation };
  }

  getOccupiedGridSpaceOffsets(data) {
    const position = this.$position(data);
    const flat = occupiedOffsets(this.parent.grid, position);
    if (!("depth" in position)) return flat;
    const floor = Math.floor(position.elevation / this.parent.grid.distance + 1e-8);
    const layers = Array.from(
      { length: Math.max(1, Math.ceil(position.depth)) },
      (_, up) => floor + up,
    );
    return flat.flatMap((offset) => layers.map((k) => ({ ...offset, k })));
  }

  getCompleteMovementPath(waypoints) {
    return completePath(this, waypoints);
  }
  measureMovementPath(waypoints, options) {
    return measure(this, waypoints, options);
  }

  move(waypoints, { method, constrainOptions, autoRotate, showRuler, ...options } = {}) {
    return travel(
      this,
      { waypoints: [waypoints].flat(), method, constrainOptions, autoRotate, showRuler },
      options,
    );
  }

  async clearMovementHistory() {
    await this.update({ _movementHistory: [] });
  }

  async toggleCombatant({ active = !this.inCombat } = {}) {
    if (!active) await this.combatant?.delete();
    else await this.constructor.createCombatants([this]);
    return active;
  }

  static async createCombatants(tokens, { combat = game.combat } = {}) {
    combat ??= await CONFIG.Combat.documentClass.create({ scene: canvas.scene.id, active: true });
    const entries = tokens
      .filter((token) => !token.inCombat)
      .map(({ id, parent, actorId, hidden }) => ({
        tokenId: id,
        sceneId: parent.id,
        actorId,
        hidden,
      }));
    return combat.createEmbeddedDocuments("Combatant", entries);
  }

  $preCommit(changes, options) {
    return planMovement(this, changes, options);
  }

  $onCreate() {
    if (this.parent.isView) canvas.tokens.$add(this);
  }

  $onUpdate(changed, options) {
    this.object?.$onUpdate(changed, options);
  }

  $afterUpdate(options, userId) {
    const movement = options._movement?.[this.id];
    if (movement) Hooks.callAll("moveToken", this, movement, options, game.users.get(userId));
    if (movement?.recorded) Hooks.callAll("recordToken", this);
  }

  $onDelete(_options, userId) {
    this.object?.destroy();
    canvas.visibility.refresh();
    if (userId !== game.userId) return;
    for (const combat of game.combats)
      combat.getCombatantsByToken(this).forEach((combatant) => combatant.delete());
  }
}
