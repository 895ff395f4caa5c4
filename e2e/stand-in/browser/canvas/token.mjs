import { strict } from "../../common/strict.mjs";
import { svg } from "../apps/dom.mjs";
import { fillWaypoints } from "../documents/movement.mjs";
import { Container } from "./pixi.mjs";
import { Point, Rectangle } from "./shapes.mjs";
import { paintToken } from "./token-art.mjs";
import { polygonBackend } from "./walls.mjs";

const SLIDE_FRAMES = 8;
const EVERYTHING = {
  refreshState: true,
  refreshVisibility: true,
  refreshPosition: true,
  refreshSize: true,
  refreshElevation: true,
  refreshBars: true,
  refreshEffects: true,
};
const nextFrame = () => new Promise(requestAnimationFrame);

export class Token extends Container {
  static embeddedName = "Token";
  #body = this.$node.appendChild(svg("ellipse"));
  #trim = this.$node.appendChild(svg("g"));
  #pending = null;
  controlled = false;
  hover = false;
  targeted = new Set();
  movementAnimationPromise = null;
  _original = undefined;
  renderFlags = strict("RenderFlags", { set: (flags) => this.#schedule(flags) });

  constructor(document) {
    super();
    this.document = document;
    document.$object = this;
  }

  get id() {
    return this.document.id;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get scene() {
    return this.document.parent;
  }
  get layer() {
    return canvas.tokens;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get isPreview() {
    return this._original !== undefined;
  }
  get hasPreview() {
    return this.layer.preview.children.some((clone) => clone._original === this);
  }
  get hasActiveHUD() {
    return this.layer.hud.object === this;
  }
  get isTargeted() {
    return this.targeted.has(game.user);
  }
  get inCombat() {
    return this.document.inCombat;
  }
  get combatant() {
    return this.document.combatant;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get center() {
    return new Point().copyFrom(this.document.getCenterPoint());
  }
  get bounds() {
    return new Rectangle(this.document.x, this.document.y, this.w, this.h);
  }
  get isVisible() {
    return this.isPreview || canvas.visibility.$sees(this);
  }

  getCenterPoint(position) {
    return this.document.getCenterPoint(position);
  }

  $draw() {
    this.$node.dataset[this.isPreview ? "previewOf" : "tokenName"] = this.name;
    this.#paint();
    Hooks.callAll("drawToken", this);
    return this.refresh();
  }

  refresh() {
    this.#schedule(EVERYTHING);
    return this;
  }

  async #schedule(flags) {
    const first = !this.#pending;
    this.#pending = { ...this.#pending, ...flags };
    if (!first) return;
    await nextFrame();
    const applied = this.#pending;
    this.#pending = null;
    if (this.destroyed) return;
    this.#paint();
    if (this.hasActiveHUD && (applied.refreshEffects || applied.refreshPosition))
      this.layer.hud.render();
    Hooks.callAll("refreshToken", this, applied);
  }

  #paint() {
    this.position.set(this.document.x, this.document.y);
    this.visible = this.isVisible;
    this.alpha = this.isPreview ? 0.8 : this.document.hidden || this.hasPreview ? 0.45 : 1;
    paintToken(this, this.#body, this.#trim);
  }

  destroy() {
    this.release();
    for (const user of this.targeted) user.targets.delete(this);
    if (this.layer.hover === this) this.layer.hover = null;
    Hooks.callAll("destroyToken", this);
    this.document.$object = null;
    this.document.prepareData();
    super.destroy({ children: true });
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers)
      for (const other of this.layer.controlled) if (other !== this) other.release();
    if (this.isOwner) this.#setControlled(true);
    return this.controlled;
  }

  release() {
    if (this.hasActiveHUD) this.layer.hud.close();
    this.#setControlled(false);
    return true;
  }

  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.layer.$controlled[controlled ? "add" : "delete"](this);
    this.#schedule({ refreshState: true });
    canvas.visibility.refresh();
    Hooks.callAll("controlToken", this, controlled);
  }

  $setHover(hover) {
    this.hover = hover;
    this.layer.hover = hover ? this : null;
    this.#schedule({ refreshState: true });
    Hooks.callAll("hoverToken", this, hover);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const others = releaseOthers ? [] : game.user.targets.ids.filter((id) => id !== this.id);
    this.layer.setTargets(targeted ? [...others, this.id] : others);
  }

  checkCollision(destination, { origin = this.center, type = "move", mode = "any" } = {}) {
    return polygonBackend.testCollision(origin, destination, { type, mode });
  }

  constrainMovementPath(waypoints, { ignoreWalls = false } = {}) {
    const path = fillWaypoints(this.document, waypoints);
    const blocked = (from, to) =>
      CONFIG.Token.movement.actions[to.action].walls &&
      this.checkCollision(this.getCenterPoint(to), { origin: this.getCenterPoint(from) });
    const stop = ignoreWalls
      ? -1
      : path.findIndex((to, index) => index > 0 && blocked(path[index - 1], to));
    if (stop < 0) return [path, false];
    const steps = this.document.getCompleteMovementPath(path.slice(stop - 1, stop + 1)).slice(1);
    const reached = steps[steps.findIndex((step) => blocked(path[stop - 1], step)) - 1];
    return [
      [...path.slice(0, stop), ...(reached ? [{ ...reached, intermediate: false }] : [])],
      true,
    ];
  }

  _getMovementCostFunction() {
    return (_from, _to, distance) => distance;
  }

  measureMovementPath(waypoints, options) {
    return this.document.measureMovementPath(waypoints, {
      cost: this._getMovementCostFunction(options),
    });
  }

  $onUpdate(changed, { animate = true }) {
    this.$node.dataset.tokenName = this.name;
    if (this.document.hidden && !game.user.isGM) this.release();
    if ("x" in changed || "y" in changed)
      this.movementAnimationPromise = this.#slide(animate ? SLIDE_FRAMES : 1);
    if (Object.keys(changed).some((field) => !["_id", "flags", "_movementHistory"].includes(field)))
      this.refresh();
    canvas.visibility.refresh();
  }

  async #slide(frames) {
    const slide = (this.$slide = {});
    const { document } = this;
    for (let left = frames; left > 0; left--) {
      await nextFrame();
      if (this.$slide !== slide || this.destroyed) return;
      for (const axis of ["x", "y"])
        document[axis] =
          left === 1
            ? document._source[axis]
            : document[axis] + (document._source[axis] - document[axis]) / left;
      this.#schedule({ refreshPosition: true });
    }
    this.movementAnimationPromise = null;
    canvas.visibility.refresh();
  }
}
