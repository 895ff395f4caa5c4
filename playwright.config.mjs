import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";
import { DIST, launchOptions } from "./e2e/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.mjs",
  outputDir: resolve(DIST, "test-results"),
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  // The retry only tells a flaky test from a broken one: either fails the run.
  retries: process.env.CI ? 1 : 0,
  failOnFlakyTests: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { launchOptions, screenshot: "only-on-failure" },
});
