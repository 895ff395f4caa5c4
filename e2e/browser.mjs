/** The browser that the tests and the benchmark drive, and where the built bundle is. */
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const DIST = resolve(ROOT, process.env.PYRULES_DIST || "dist");

const folders = (process.env.PATH ?? "").split(delimiter);

/** The first of these programs that is on PATH. */
export function onPath(...names) {
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return places.find((path) => existsSync(path));
}

export const launchOptions = {
  executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
  ],
};
