import { request } from "../connection.mjs";
import { Container } from "./pixi.mjs";

export class TokenLayer extends Container {
  objects = this.addChild(new Container());
  preview = this.addChild(new Container());
  hover = null;
  active = true;
  $controlled = new Set();

  get placeables() {
    return [...this.objects.children];
  }
  get controlled() {
    return [...this.$controlled];
  }
  get ownedTokens() {
    return this.placeables.filter((token) => token.actor?.isOwner);
  }
  get hud() {
    return canvas.hud.token;
  }

  get(id) {
    return canvas.scene?.tokens.get(id)?.object ?? undefined;
  }

  releaseAll() {
    return this.controlled.filter((token) => token.release()).length;
  }

  setTargets(ids, { mode = "replace" } = {}) {
    const [held, given] = [new Set(game.user.targets.ids), new Set(ids)];
    const wanted = [
      ...{ replace: given, acquire: held.union(given), release: held.difference(given) }[mode],
    ];
    this.$setTargets(game.user, wanted);
    request({ kind: "targets", ids: wanted });
  }

  $setTargets(user, ids) {
    const wanted = new Set(ids.map((id) => this.get(id)).filter(Boolean));
    for (const token of user.targets.symmetricDifference(wanted)) {
      const targeted = wanted.has(token);
      user.targets[targeted ? "add" : "delete"](token);
      token.targeted[targeted ? "add" : "delete"](user);
      token.renderFlags.set({ refreshTarget: true });
      Hooks.callAll("targetToken", user, token, targeted);
    }
  }

  $add(document) {
    this.objects.addChild(new CONFIG.Token.objectClass(document)).$draw();
    canvas.visibility.refresh();
  }
}
