/** Files in and out: the campaign, a background picture, a Universal VTT map. */

import { explain, t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { isLoaded, withEncounter, withoutUnusedPictures } from "../campaign/campaign.mjs";
import { caughtUp } from "../campaign/characters.mjs";
import { campaignFile, rescueFile } from "../campaign/json-file.mjs";
import { readCampaignFile, readMap, readPicture } from "../campaign/reading.mjs";
import { lastsAt } from "../in-step.mjs";
import { CELL, geometryOf } from "../map/geometry.mjs";
import { confirm } from "./dialog.mjs";
import { tellLosses } from "./losses.mjs";
import { regridded } from "./map-settings.mjs";
import { banner, notify } from "./notices.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Campaign, Encounter, Picture } from "../types.js" */

const DOWNLOAD_STARTS_MS = 60_000;
const SLOW_MS = 400;

/**
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  const day = new Date().toLocaleDateString("sv");
  el("a", { href, download: `pyrules-${name}-${day}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_MS);
}

/**
 * Says what is going on, if it takes a while.
 * @template T
 * @param {string} message
 * @param {Promise<T>} work
 */
function meanwhile(message, work) {
  const slow = setTimeout(() => banner("file", "info", () => [message]), SLOW_MS);
  return work.finally(() => {
    clearTimeout(slow);
    banner("file");
  });
}

/**
 * Until the rules have started, the store's own records are all that there is to give.
 * @param {Table} table
 */
export async function exportCampaign(table) {
  if (!table.isReady) return downloadStore(table);
  const campaign = await meanwhile(t("store.writing"), table.saver.whole());
  const encounters = campaign.encounters.filter(isLoaded).map((encounter) => {
    const { earlier: _, ...whole } = caughtUp(encounter, campaign.characters, lastsAt(table));
    return whole;
  });
  download("campaign", campaignFile({ ...campaign, encounters }));
}

/** @param {Table} table */
export async function downloadStore({ saver }) {
  download("store", rescueFile(await saver.dump()));
}

/**
 * @param {string} accept
 * @param {(file: File) => Promise<unknown>} use  It changes nothing until it has read the file.
 */
function chooseFile(accept, use) {
  const input = el("input", { type: "file", accept });
  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    use(file).catch((error) => {
      notify(t("table.file.refused", { name: file.name, reason: explain(error) }), "error");
    });
  };
  input.click();
}

/** @param {Table} table */
export function importCampaign(table) {
  chooseFile(".json,application/json", async (file) => {
    const { name } = file;
    const reading = t("store.reading", { name });
    const { campaign, losses } = await meanwhile(reading, readCampaignFile(table.python, file));
    const warning = losses.length ? t("store.lost_in_file", { what: tellLosses(losses) }) : "";
    const question = `${t("table.file.sure", { name })} ${warning}`.trim();
    if (!(await confirm(t("table.file.replace"), question))) return;
    const { history, saver } = table;
    // Undo can bring back only what was loaded.
    const everything = history.now.encounters.map(({ id }) => id);
    await meanwhile(reading, saver.load(everything, Infinity));
    table.leave();
    history.step(history.complete(campaign, campaign));
    notify(t("table.file.loaded", { name }), "info");
  });
}

/** @param {Table} table */
export function loadPicture(table) {
  const { signal } = table.visit;
  chooseFile("image/png,image/jpeg,image/webp,image/gif,image/avif", async (file) => {
    const { picture, pixels } = await readPicture(table.python, file);
    refuseIfLeft(signal);
    const { grid, size, tokens, walls } = table.encounter;
    const { extent, rowHeight } = geometryOf(table.encounter);
    const [width, height] = [extent[0], (extent[0] * pixels[1]) / pixels[0]];
    const bottoms = [
      ...tokens.map((token) => token.y + (token.height ?? 1)),
      ...walls.map(({ from, to }) => Math.min(size[1], Math.max(from[1], to[1]))),
    ];
    const needed = bottoms.reduce((lowest, y) => Math.max(lowest, y), 1);
    const rows = Math.ceil(Math.max(height / rowHeight - 0.01, needed));
    const cells = (/** @type {number} */ length) => Math.ceil(length * 10) / 10 / CELL;
    const backdrop = {
      picture: picture.id,
      x: 0,
      y: 0,
      width: cells(width),
      height: cells(height),
    };
    lay(table, picture, { ...regridded(table, { grid, size: [size[0], rows] }), backdrop });
    notify(t("table.map.picture_loaded"), "info");
  });
}

/** @param {Table} table */
export function removePicture(table) {
  lay(table, null, { backdrop: null });
}

/** @param {Table} table */
export function loadMap(table) {
  const { signal } = table.visit;
  chooseFile(".dd2vtt,.uvtt,.df2vtt", async (file) => {
    const { size, extent, walls, picture, picture_lost } = await readMap(table.python, file);
    refuseIfLeft(signal);
    const backdrop = picture && {
      picture: picture.id,
      x: 0,
      y: 0,
      width: extent[0],
      height: extent[1],
    };
    const grid = { ...table.encounter.grid, type: /** @type {const} */ ("square") };
    const moved = regridded(table, { grid, size });
    lay(table, picture, { ...moved, walls, backdrop, difficult: [] });
    if (picture_lost) return notify(t("table.map.picture_lost"), "warn");
    notify(t("table.file.loaded", { name: file.name }), "info");
  });
}

/**
 * @param {Table} table
 * @param {Picture | null} picture
 * @param {Partial<Encounter>} changes
 */
function lay(table, picture, changes) {
  const { id, name, game, size, backdrop } = { ...table.encounter, ...changes };
  table.python.call("campaign.encounter", { id, name, game, size, backdrop });
  const pictures = [...table.campaign.pictures, ...(picture ? [picture] : [])];
  /** @type {Campaign} */
  const campaign = withoutUnusedPictures(
    withEncounter({ ...table.campaign, pictures }, { ...changes, scenery: null }),
  );
  table.history.step(campaign);
}

/** @param {AbortSignal} signal  Of the encounter that a file was chosen for. */
function refuseIfLeft(signal) {
  if (signal.aborted) throw new Error(t("store.left_encounter"));
}
