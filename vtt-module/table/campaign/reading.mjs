/** Takes in what comes from outside: files, and the browser's store. Python has the last word. */

import { randomId } from "../../scripts/data.mjs";
import { RulesError } from "../../scripts/python.mjs";
import { t } from "../../scripts/text.mjs";
import { EMPTY } from "./campaign.mjs";
import { Stubs } from "./stubs.mjs";

/** @import { Python } from "../../scripts/python.mjs" */
/** @import { Campaign, Picture, Point, Wall } from "../types.js" */

/**
 * @param {Python} python
 * @param {any} stored
 * @returns {Campaign}
 */
export function readStored(python, stored) {
  const stubs = new Stubs();
  const pictures = Array.isArray(stored.pictures)
    ? stored.pictures.map((/** @type {any} */ each) => ({
        ...each,
        image: stubs.cut(String(each?.image)),
      }))
    : stored.pictures;
  const { migrated } = python.call("campaign.restore", { campaign: { ...stored, pictures } });
  return migrated ? mended(migrated, stubs) : { ...EMPTY, ...stored };
}

/**
 * @param {Python} python
 * @param {Blob} file
 */
export async function readCampaign(python, file) {
  const stubs = new Stubs();
  const text = stubs.cutFrom(await textOf(python, file));
  const campaign = mended(python.call("campaign.import", { text }).campaign, stubs);
  for (const { image } of campaign.pictures) await pixelsOf(image);
  return campaign;
}

/**
 * @param {Python} python
 * @param {Blob} file
 * @returns {Promise<{size: Point, extent: Point, walls: Wall[], picture: Picture | null}>}
 */
export async function readMap(python, file) {
  const stubs = new Stubs();
  const text = stubs.cutFrom(await textOf(python, file));
  const { image, ...map } = python.call("campaign.import_map", { text });
  const picture = image && { id: randomId(), image: stubs.mend(image) };
  if (picture) await pixelsOf(picture.image);
  return { ...map, picture };
}

/**
 * @param {Python} python
 * @param {Blob} file
 * @returns {Promise<{picture: Picture, pixels: Point}>}
 */
export async function readPicture(python, file) {
  python.call("campaign.admit", { file: file.size });
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  const stubs = new Stubs();
  const image = stubs.mend(python.call("campaign.picture", { image: stubs.cut(address) }).image);
  return { picture: { id: randomId(), image }, pixels: await pixelsOf(image) };
}

/**
 * The bytes of a `data:` address. Nothing is fetched, whatever the address.
 * @param {string} image
 */
export function blobOf(image) {
  const binary = atob(image.slice(image.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  return new Blob([bytes], { type: /^data:(image\/[a-z]+);/.exec(image)?.[1] });
}

/**
 * @param {string} image
 * @returns {Promise<Point>}
 */
async function pixelsOf(image) {
  try {
    const bitmap = await createImageBitmap(blobOf(image));
    const { width, height } = bitmap;
    bitmap.close();
    return [width, height];
  } catch (cause) {
    throw new Error(t("table.file.bad_picture"), { cause });
  }
}

/**
 * @param {Campaign} campaign
 * @param {Stubs} stubs
 * @returns {Campaign}
 */
function mended(campaign, stubs) {
  const pictures = campaign.pictures.map(({ id, image }) => ({ id, image: stubs.mend(image) }));
  return { ...campaign, pictures };
}

/**
 * @param {Python} python
 * @param {Blob} file
 */
async function textOf(python, file) {
  python.call("campaign.admit", { file: file.size });
  return decode(new Uint8Array(await file.arrayBuffer()));
}

/**
 * JSON begins with a byte-order mark or an ASCII character, so two bytes tell its encoding.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [first, second] = bytes;
  const wide = first === 0xfe || first === 0 ? "utf-16be" : "utf-16le";
  const encoding = first >= 0xfe || first === 0 || second === 0 ? wide : "utf-8";
  try {
    // As a stream, so that a file cut off within a letter is reported as cut off.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw new RulesError({ message: "not text", field: "file", problem: "not_text", details: {} });
  }
}
