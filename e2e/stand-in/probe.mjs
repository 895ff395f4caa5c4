import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base } from "./fixture.mjs";

const FILES = {
  "module.json": JSON.stringify({
    id: "probe",
    title: "Probe",
    socket: true,
    esmodules: ["probe.mjs"],
    styles: ["probe.css"],
    languages: ["en", "ru"].map((lang) => ({ lang, name: lang, path: `${lang}.json` })),
  }),
  "en.json": JSON.stringify({ PROBE: { Hello: "Hello, {name}", Loud: "Loud" } }),
  "ru.json": JSON.stringify({ PROBE: { Hello: "Привет, {name}" } }),
  "probe.css": "body { --probe: styled; }",
  "probe.mjs": `
    globalThis.address = import.meta.url;
    globalThis.heard = [];
    globalThis.record = (...names) => names.forEach((name) => Hooks.on(name, () => heard.push(name)));
    record("init", "i18nInit", "setup", "canvasReady", "ready");
    Hooks.once("init", () => game.settings.register("probe", "loud", {
      name: "PROBE.Loud", scope: "world", config: true, type: Boolean, default: false,
      onChange: (value) => heard.push(value),
    }));`,
};

/** The fixture with a tiny module in place of pyrules, for the stand-in's own tests. */
export const test = base.extend({
  foundry: async ({ foundry }, use, testInfo) => {
    const folder = testInfo.outputPath("probe");
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
    execFileSync("python3", ["-m", "zipfile", "-c", "probe.zip", ...Object.keys(FILES)], {
      cwd: folder,
    });
    await use((options) => foundry({ zip: join(folder, "probe.zip"), ...options }));
  },
});

export const heard = (client) => client.evaluate(() => globalThis.heard.splice(0));

/** Forgets what was heard so far, and listens for these hooks too. */
export async function record(client, ...hooks) {
  await heard(client);
  await client.evaluate((names) => globalThis.record(...names), hooks);
}
