import { Strict } from "../../common/strict.mjs";
import { HeadsUpDisplayContainer } from "../apps/hud.mjs";
import { drawMap, GridLayer } from "./grid-layer.mjs";
import { Container } from "./pixi.mjs";
import { Point } from "./shapes.mjs";
import { CanvasVisibility } from "./visibility.mjs";
import { WallsLayer } from "./walls.mjs";

const SIDEBAR_WIDTH = 320;

export class Canvas extends Strict {
  ready = false;
  scene = null;
  grid = null;
  dimensions = null;
  stage = new Container();
  mousePosition = new Point();
  visibility = new CanvasVisibility();
  hud = new HeadsUpDisplayContainer();
  #drawing = Promise.resolve();

  get $absent() {
    return ["level", "tokens", "interface", "controls", "walls"];
  }

  draw(scene = this.scene) {
    return (this.#drawing = this.#drawing.then(() => this.#draw(scene)));
  }

  async #draw(scene) {
    const changed = scene !== this.scene;
    if (this.scene) await this.#tearDown();
    const { grid = null, dimensions = null } = scene ?? {};
    Object.assign(this, { scene, grid, dimensions });
    this.#layOut();
    if (!scene) return this;
    if (game.release.generation >= 14) this.level = scene.levels.contents[0];
    Hooks.callAll("canvasInit", this);
    this.primary.$node.append(drawMap(scene));
    this.walls.$draw();
    for (const token of scene.tokens) this.tokens.$add(token);
    await this.hud.render({ force: true });
    if (changed) this.#showWholeMap();
    this.ready = true;
    ui.combat.render();
    Hooks.callAll("canvasReady", this);
    return this;
  }

  /** Whatever a module put on the canvas or in `#hud` goes too. */
  async #tearDown() {
    this.ready = false;
    Hooks.callAll("canvasTearDown", this);
    await this.hud.token.close();
    for (const token of this.tokens.placeables) token.destroy();
  }

  #layOut() {
    for (const group of this.stage.removeChildren()) group.destroy({ children: true });
    document.getElementById("board").append(this.stage.$node);
    this.primary = this.stage.addChild(new Container());
    this.interface = this.stage.addChild(new Container());
    this.interface.grid = this.interface.addChild(new GridLayer());
    this.walls = this.interface.addChild(new WallsLayer());
    this.tokens = this.interface.addChild(new CONFIG.Canvas.layers.tokens.layerClass());
    this.controls = this.interface.addChild(new Container());
  }

  #showWholeMap() {
    const { x, y, width, height } = this.dimensions.sceneRect;
    const scale = Math.min((innerWidth - SIDEBAR_WIDTH - 60) / width, (innerHeight - 60) / height);
    this.pan({ x: x + width / 2 + SIDEBAR_WIDTH / 2 / scale, y: y + height / 2, scale });
  }

  pan({ x = this.stage.pivot.x, y = this.stage.pivot.y, scale = this.stage.scale.x } = {}) {
    this.stage.position.set(innerWidth / 2, innerHeight / 2);
    this.stage.pivot.set(x, y);
    this.stage.scale.set(scale);
    this.hud.align();
    Hooks.callAll("canvasPan", this, { x, y, scale });
  }

  async animatePan(view) {
    this.pan(view);
    return true;
  }

  clientCoordinatesFromCanvas(point) {
    return { ...this.stage.toGlobal(point) };
  }
  canvasCoordinatesFromClient(point) {
    return { ...this.stage.toLocal(point) };
  }
}
