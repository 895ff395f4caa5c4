import { place } from "./server/world.mjs";

/** One user at one browser. Tokens are named; everything but `evaluate` and `loadDice` uses the mouse. */
export class Client {
  #world;

  constructor(page, userId, world) {
    this.page = page;
    this.userId = userId;
    this.#world = world;
    this.hud = page.locator("#token-hud");
    this.cards = page.locator("#chat .chat-message");
    this.notifications = page.locator("#notifications .notification");
    this.rollPrompt = page.locator(".roll-configuration");
  }

  evaluate(script, argument) {
    return this.page.evaluate(script, argument);
  }

  async ready() {
    await this.evaluate(() => globalThis.standIn.started);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  leave() {
    return this.page.context().close();
  }

  /** Queues the faces that this client's next dice will show. */
  loadDice(...faces) {
    return this.evaluate((queued) => void globalThis.standIn.dice.push(...queued), faces.flat());
  }

  token(name) {
    return this.page.locator(`#board [data-token-name=${JSON.stringify(name)}] > .body`);
  }

  async select(first, ...others) {
    await this.token(first).click();
    for (const name of others) await this.token(name).click({ modifiers: ["Shift"] });
  }

  async target(first, ...others) {
    for (const name of [first, ...others]) {
      await this.token(name).hover();
      await this.page.keyboard.press(name === first ? "t" : "Shift+T");
    }
  }

  async openHud(name) {
    await this.token(name).click({ button: "right" });
    return this.hud;
  }

  async openSheet(name) {
    await this.token(name).dblclick();
    return this.page.locator(".sheet.actor").last();
  }

  async openSettings() {
    await this.page.locator('#sidebar [data-action="configure"]').click();
    return this.page.locator("#settings-config");
  }

  /** Picks a token up and carries it through cells, each [column, row], without letting go. */
  async carry(name, ...cells) {
    await this.token(name).hover();
    await this.page.mouse.down();
    const sceneId = await this.evaluate(() => globalThis.canvas.scene.id);
    const scene = this.#world.scenes.find(({ _id }) => _id === sceneId);
    const source = scene.tokens.find((token) => token.name === name);
    for (const [index, cell] of cells.entries()) {
      if (index > 0) await this.page.keyboard.press("f");
      const { x, y } = await this.evaluate(
        ([id, corner]) => {
          const { canvas } = globalThis;
          return canvas.clientCoordinatesFromCanvas(
            canvas.scene.tokens.get(id).getCenterPoint(corner),
          );
        },
        [source._id, place(scene, source, cell)],
      );
      await this.page.mouse.move(x, y, { steps: 4 });
    }
  }

  async drop() {
    await this.page.mouse.up();
    await this.evaluate(() => globalThis.standIn.stillness());
  }

  async drag(name, ...cells) {
    await this.carry(name, ...cells);
    await this.drop();
  }
}
