/** Frame times while a token is dragged across a crowded table: by the rules, and placed without. */
import { crowdedCampaign } from "../table/crowd.mjs";
import { Gm, play } from "../table/fixture.mjs";
import { campaignOn, dungeon } from "./dungeon.mjs";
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
const INTO_SHUT_ROOMS = [
  [22, 11],
  [28, 13],
  [22, 18],
];
const OVER_OPEN_FLOOR = [
  [17, 10],
  [12, 11],
  [17, 14],
];
const DROPPED_MS = 25;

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
    const [shut, open] = await inFreshBrowser(async (page) => {
      const gm = await new Gm(page, address).open();
      await gm.importCampaign(campaignOn(hallAndRooms()));
      return interleaved(
        () => drag(gm, "move", INTO_SHUT_ROOMS),
        () => drag(gm, "move", OVER_OPEN_FLOOR),
      );
    });
    const row = (what, key) => ({ what, unit: "ms", figure: ruled[key], baseline: free[key] });
    return [
      { ...row("frame while dragging, 95th percentile", "usual"), ratio: 1.1 },
      row("longest frame while dragging", "longest"),
      {
        what: "frames dropped, dragging into shut rooms",
        unit: "",
        figure: shut.dropped,
        baseline: open.dropped,
        limit: open.dropped,
      },
      {
        what: "longest frame, dragging into shut rooms",
        unit: "ms",
        figure: shut.longest,
        baseline: open.longest,
      },
    ];
  } finally {
    stop();
  }
}

/** 60 × 40 cells and 880 walls. The doors stand open, but for those of a block of four rooms. */
function hallAndRooms() {
  const map = dungeon(60, 40, { open: true });
  const isInTheBlock = ([x, y]) => x > 17.5 && x < 30.5 && y > 9.5 && y < 20.5;
  const walls = map.walls.map((wall) =>
    wall.door && isInTheBlock(wall.from) ? { ...wall, open: false } : wall,
  );
  const mover = { id: "mover", name: "Mover", x: 15, y: 13, side: "party", sheet: { speed: 60 } };
  return { ...map, walls, tokens: [mover, ...map.tokens] };
}

async function drag(gm, tool, route = ROUTE) {
  const { page } = gm;
  await gm.tool(tool);
  const stops = await Promise.all(route.map((cell) => gm.cell(cell)));
  await page.mouse.move(...(await gm.centreOf("mover")));
  await page.mouse.down();
  await page.evaluate(recordFrames);
  for (const stop of stops) await page.mouse.move(...stop, { steps: STEPS_IN_A_LEG });
  const frames = await page.evaluate(() => window.stopRecording());
  const drawn = [await gm.ruler.isVisible(), (await page.locator("[data-hint]").count()) > 0];
  const refused = await gm.ruler.locator(".refusal").count();
  if (route !== ROUTE && !!refused !== (route === INTO_SHUT_ROOMS))
    throw new Error(`The drag ended with ${refused} refusals`);
  if (drawn.some((isDrawn) => isDrawn !== (tool === "move")))
    throw new Error(`The ${tool} tool drew the wrong things: ruler and hints are ${drawn}`);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  frames.sort((a, b) => a - b);
  const dropped = frames.filter((frame) => frame > DROPPED_MS).length;
  return { dropped, usual: frames[Math.floor(frames.length * 0.95)], longest: frames.at(-1) };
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
