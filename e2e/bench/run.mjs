/**
 * Prints each figure beside its baseline from the same run. Arguments pick measurements by name.
 *
 * A measurement is a file `<name>.bench.mjs` whose default export resolves to rows:
 * `{what, unit, figure, baseline}`, with a target of `ratio` (to the baseline) or `limit`, or none.
 */
import { readdir } from "node:fs/promises";
import { cpus, loadavg } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../browser.mjs";

const SUFFIX = ".bench.mjs";
const known = (await readdir(new URL(".", import.meta.url)))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no measurement named ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const browser = await chromium.launch(launchOptions);
const machine = `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`;
console.log(`Chromium ${browser.version()} on ${machine}\n`);
await browser.close();

print(["", "pyrules", "baseline", "ratio", "target", ""]);
for (const name of chosen) {
  const { default: measure } = await import(`./${name}${SUFFIX}`);
  for (const row of await measure()) print(cellsOf(row));
}

function cellsOf({ what, unit, figure, baseline, ratio, limit }) {
  const amount = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  const measured = [
    what,
    amount(figure),
    amount(baseline),
    baseline ? (figure / baseline).toFixed(2) : "",
  ];
  if (ratio === undefined && limit === undefined) return measured;
  const target = ratio === undefined ? amount(limit) : ratio.toFixed(2);
  return [...measured, `≤ ${target}`, figure <= (limit ?? ratio * baseline) ? "holds" : "MISSED"];
}

function print([what, ...cells]) {
  console.log(what.padEnd(44) + cells.map((cell) => cell.padStart(11)).join(""));
}
