/** Frame times while a token is dragged across a crowded table: by the rules, and placed without. */
import { crowdedCampaign } from "../table/crowd.mjs";
import { Gm, play } from "../table/fixture.mjs";
import { inFreshBrowser, interleaved } from "./measure.mjs";

const [TOKENS, WALLS] = [200, 2000];
const STEPS_IN_A_LEG = 40;
// Over other tokens and past walls, so that ways round have to be found.
const ROUTE = [
  [12, 2],
  [12, 11],
  [3, 9],
  [9, 5],
];

export default async function measure() {
  const { address, stop } = await play();
  try {
    const [ruled, free] = await inFreshBrowser(async (page) => {
      const gm = await new Gm(page, address).open();
      await gm.importCampaign(crowdedCampaign(TOKENS, WALLS));
      await page.mouse.move(...(await gm.cell([0, 0])));
      for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, -200);
      return interleaved(
        () => drag(gm, "move"),
        () => drag(gm, "place"),
      );
    });
    const row = (what, key) => ({ what, unit: "ms", figure: ruled[key], baseline: free[key] });
    return [
      { ...row("frame while dragging, 95th percentile", "usual"), ratio: 1.1 },
      row("longest frame while dragging", "longest"),
    ];
  } finally {
    stop();
  }
}

async function drag(gm, tool) {
  const { page } = gm;
  await gm.tool(tool);
  const stops = await Promise.all(ROUTE.map((cell) => gm.cell(cell)));
  await page.mouse.move(...(await gm.centreOf("mover")));
  await page.mouse.down();
  await page.evaluate(recordFrames);
  for (const stop of stops) await page.mouse.move(...stop, { steps: STEPS_IN_A_LEG });
  const frames = await page.evaluate(() => window.stopRecording());
  const drawn = [await gm.ruler.isVisible(), (await page.locator("[data-hint]").count()) > 0];
  if (drawn.some((isDrawn) => isDrawn !== (tool === "move")))
    throw new Error(`The ${tool} tool drew the wrong things: ruler and hints are ${drawn}`);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  frames.sort((a, b) => a - b);
  return { usual: frames[Math.floor(frames.length * 0.95)], longest: frames.at(-1) };
}

function recordFrames() {
  const times = [];
  let request = requestAnimationFrame(function tick(time) {
    times.push(time);
    request = requestAnimationFrame(tick);
  });
  window.stopRecording = () => {
    cancelAnimationFrame(request);
    return times.slice(1).map((time, n) => time - times[n]);
  };
}
