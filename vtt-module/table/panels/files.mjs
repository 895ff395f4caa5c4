/** Files in and out: the campaign, a background picture, a Universal VTT map. */

import { explain, t } from "../../scripts/text.mjs";
import { el } from "../../scripts/ui/dom.mjs";
import { withEncounter, withoutUnusedPictures } from "../campaign/campaign.mjs";
import { readCampaign, readMap, readPicture } from "../campaign/reading.mjs";
import { CELL, geometryOf, regridded } from "../map/geometry.mjs";
import { confirm } from "./dialog.mjs";
import { notify } from "./notices.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Campaign, Encounter, Picture } from "../types.js" */

const DOWNLOAD_STARTS_MS = 60_000;

/** @param {unknown} data */
function fileOf(data) {
  return new Blob([JSON.stringify(data)], { type: "application/json" });
}

/**
 * @param {string} name
 * @param {unknown} data
 */
export function download(name, data) {
  const file = fileOf(data);
  const href = URL.createObjectURL(file);
  const day = new Date().toLocaleDateString("sv");
  el("a", { href, download: `pyrules-${name}-${day}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_MS);
  return file;
}

/** @param {Table} table */
export function exportCampaign(table) {
  const file = download("campaign", table.campaign);
  if (table.isReady) refuseIfTooBig(table, file, "table.file.exported_too_big");
}

/** @type {(table: Table, file: Blob, key: string) => void} */
function refuseIfTooBig(table, file, key) {
  try {
    table.python.call("campaign.admit", { file: file.size });
  } catch (/** @type {any} */ cause) {
    throw new Error(t(key, cause.details), { cause });
  }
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
    const campaign = await readCampaign(table.python, file);
    const { name } = file;
    if (!(await confirm(t("table.file.replace"), t("table.file.sure", { name })))) return;
    table.leave();
    table.history.step(campaign);
    notify(t("table.file.loaded", { name }), "info");
  });
}

/** @param {Table} table */
export function loadPicture(table) {
  chooseFile("image/png,image/jpeg,image/webp,image/gif,image/avif", async (file) => {
    const { picture, pixels } = await readPicture(table.python, file);
    const { size, tokens } = table.encounter;
    const { extent, rowHeight } = geometryOf(table.encounter);
    const [width, height] = [extent[0], (extent[0] * pixels[1]) / pixels[0]];
    const needed = Math.max(1, ...tokens.map((token) => token.y + (token.height ?? 1)));
    const rows = Math.ceil(Math.max(height / rowHeight - 0.01, needed));
    const cells = (/** @type {number} */ length) => Math.ceil(length * 10) / 10 / CELL;
    const backdrop = {
      picture: picture.id,
      x: 0,
      y: 0,
      width: cells(width),
      height: cells(height),
    };
    lay(table, picture, { backdrop, size: [size[0], rows] });
  });
}

/** @param {Table} table */
export function removePicture(table) {
  lay(table, null, { backdrop: null });
}

/** @param {Table} table */
export function loadMap(table) {
  chooseFile(".dd2vtt,.uvtt,.df2vtt", async (file) => {
    const { size, extent, walls, picture } = await readMap(table.python, file);
    const backdrop = picture && {
      picture: picture.id,
      x: 0,
      y: 0,
      width: extent[0],
      height: extent[1],
    };
    const grid = { ...table.encounter.grid, type: /** @type {const} */ ("square") };
    const moved = regridded(table.encounter, { grid, size });
    lay(table, picture, { ...moved, walls, backdrop, difficult: [] });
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
  if (picture) refuseIfTooBig(table, fileOf(campaign), "table.file.would_be_too_big");
  table.history.step(campaign);
}
