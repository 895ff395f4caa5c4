/** What every measurement needs: a cold browser, and runs that share the machine's moods. */
import { chromium } from "@playwright/test";
import { launchOptions } from "../browser.mjs";

const ROUNDS = Number(process.env.PYRULES_BENCH_ROUNDS ?? 15);
const BROWSER_SETTLES_MS = 1000;

/** Hands `use` a page in a browser of its own, which has cached and compiled nothing. */
export async function inFreshBrowser(use) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.waitForTimeout(BROWSER_SETTLES_MS);
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** Takes the runs in turn, several times over, and gives the median of each one's figures. */
export async function interleaved(...runs) {
  const samples = runs.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, run] of runs.entries()) samples[index].push(await run());
  }
  return samples.map(medians);
}

/** The median of each figure, over several runs. */
export function medians(runs) {
  const of = (key) => [key, median(runs.map((run) => run[key]))];
  return Object.fromEntries(Object.keys(runs[0]).map(of));
}

function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
