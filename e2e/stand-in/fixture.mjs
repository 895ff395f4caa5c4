import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { idOf } from "./builders/core.mjs";
import { DEPRECATED, FAULT } from "./common/strict.mjs";
import { Client } from "./client.mjs";
import { serve } from "./server/server.mjs";
import { Session } from "./server/session.mjs";
import { buildWorld } from "./server/world.mjs";
import { readZip } from "./server/zip.mjs";

const DIST = process.env.PYRULES_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));

class World {
  /** Page errors and faults. Any that are left here when the test ends fail it. */
  problems = [];
  deprecations = [];
  #clients = [];
  #browser;
  #server;

  constructor(browser, server, data) {
    this.#browser = browser;
    this.#server = server;
    this.data = data;
  }

  /** Opens the game as one user, in a browser context of their own. */
  async join(name, { lang = "en", settings = {}, before, ...contextOptions } = {}) {
    if (!this.data.users.some((user) => user.name === name))
      throw new Error(`no user is named "${name}"`);
    const localStorage = Object.entries({ "core.language": lang, ...settings }).map(
      ([key, value]) => ({ name: key, value: JSON.stringify(value) }),
    );
    const context = await this.#browser.newContext({
      viewport: { width: 1440, height: 900 },
      storageState: {
        cookies: [],
        origins: [{ origin: new URL(this.#server.url).origin, localStorage }],
      },
      ...contextOptions,
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => this.problems.push(`${name}: ${error.stack || error.message}`));
    page.on("console", (message) => {
      const text = message.text();
      if (text.startsWith(FAULT)) this.problems.push(`${name}: ${text}`);
      if (text.startsWith(DEPRECATED)) this.deprecations.push(`${name}: ${text}`);
    });
    const client = new Client(page, idOf(name), this.data);
    this.#clients.push(client);
    await before?.(page);
    await page.goto(`${this.#server.url}/game?user=${client.userId}`);
    await client.ready();
    return client;
  }

  /** Resolves once every client has sent what it had queued, and heard what the others sent. */
  async settle() {
    const present = this.#clients.filter((client) => !client.page.isClosed());
    for (const client of [...present, ...present])
      await client.evaluate(() => globalThis.standIn.ping());
  }

  async close() {
    for (const client of this.#clients) await client.leave();
    this.#server.close();
  }
}

/** Starts a world, which the caller must close. */
export async function openWorld(browser, { zip = join(DIST, "pyrules.zip"), overlay, ...options }) {
  const files = readZip(zip);
  if (!files.has("module.json")) throw new Error(`${zip} has no module.json at its root`);
  const manifest = JSON.parse(files.get("module.json")());
  const data = buildWorld(manifest, options);
  return new World(browser, await serve(new Session(data), manifest.id, files, overlay), data);
}

export const test = base.extend({
  foundry: async ({ browser }, use) => {
    const worlds = [];
    await use(async (options = {}) => {
      worlds.push(await openWorld(browser, options));
      return worlds.at(-1);
    });
    const problems = worlds.flatMap((world) => world.problems);
    for (const world of worlds) await world.close();
    expect(problems, "page errors and faults in the stand-in").toEqual([]);
  },
});
