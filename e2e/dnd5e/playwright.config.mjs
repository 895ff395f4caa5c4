import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";
import { DIST, launchOptions } from "../browser.mjs";

export default defineConfig({
  testMatch: "*.real.mjs",
  outputDir: resolve(DIST, "test-results"),
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { launchOptions, screenshot: "only-on-failure" },
  projects: [
    { name: "2014", use: { edition: "legacy" } },
    { name: "2024", use: { edition: "modern" } },
  ],
});
