import { Strict } from "../../common/strict.mjs";
import { polygonBackend } from "./walls.mjs";

/** Sight is a clear line between centres, at any range and in any light. */
export class CanvasVisibility extends Strict {
  #eyes = null;
  #due = false;

  get tokenVision() {
    return canvas.scene.tokenVision;
  }

  /** The selected tokens that have sight; with none selected, a player's own. */
  get #viewers() {
    if (this.#eyes) return this.#eyes;
    const sighted = canvas.tokens.placeables.filter(
      ({ document }) => document.sight.enabled && (game.user.isGM || !document.hidden),
    );
    const selected = sighted.filter((token) => token.controlled);
    const own = game.user.isGM
      ? []
      : sighted.filter(({ document }) => document.testUserPermission(game.user, "OBSERVER"));
    return (this.#eyes = selected.length ? selected : own);
  }

  testVisibility(point) {
    if (!this.tokenVision) return true;
    if (!this.#viewers.length) return game.user.isGM;
    return this.#viewers.some(
      (viewer) =>
        !polygonBackend.testCollision(viewer.center, point, { type: "sight", mode: "any" }),
    );
  }

  $sees(token) {
    if (token.document.hidden && !game.user.isGM) return false;
    if (!this.tokenVision || token.controlled || this.#viewers.includes(token)) return true;
    if (this.#viewers.length && token.document.hasStatusEffect("invisible")) return false;
    return this.testVisibility(token.center);
  }

  /** `token.visible` catches up with `token.isVisible` on the next frame. */
  refresh() {
    this.#eyes = null;
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      for (const token of canvas.tokens.placeables) {
        if (token.visible !== token.isVisible) token.renderFlags.set({ refreshVisibility: true });
      }
      if (canvas.ready) Hooks.callAll("sightRefresh", this);
    });
  }
}
