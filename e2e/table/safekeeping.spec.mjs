import { readdirSync } from "node:fs";
import { expect, Gm, sample, samplePath, test } from "./fixture.mjs";

/** Puts records straight into the browser's store, and gives back all that it then holds. */
function store(page, records = {}) {
  return page.evaluate(async (records) => {
    const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
    const opening = indexedDB.open("pyrules-table");
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    const transaction = (await done(opening)).transaction("records", "readwrite");
    const shelf = transaction.objectStore("records");
    for (const [key, value] of Object.entries(records)) shelf.put(value, key);
    const [keys, values] = await Promise.all([done(shelf.getAllKeys()), done(shelf.getAll())]);
    await new Promise((ok) => (transaction.oncomplete = ok));
    return Object.fromEntries(keys.map((key, n) => [key, values[n]]));
  }, records);
}

async function openWith(gm, records) {
  await gm.page.goto(`${gm.address}packs.json`);
  await store(gm.page, records);
  await gm.open();
}

for (const name of readdirSync(samplePath("")).filter((each) => each.startsWith("store-"))) {
  test(`${name}, and the file of that format, still open and play`, async ({ newcomer: gm }) => {
    const { ui, page } = gm;
    async function check() {
      await expect(ui.marks("link")).toHaveAccessibleName("Grappling");
      await gm.switchTo("skirmish");
      await expect(gm.token("ranger")).toHaveAccessibleName(/^Ярослава/);
      await expect(page.locator(".scene image")).toBeVisible();
      await gm.press("Undo");
      await expect(gm.token("orc")).toHaveAccessibleName(/HP 15\/15/);
      await gm.saved();
    }
    await openWith(gm, sample(name));
    await check();
    await gm.importCampaign(sample(name.replace("store", "campaign")));
    await check();
  });
}

test("a newer or a damaged store is left as it is", async ({ newcomer: gm, page }) => {
  const records = sample("store-1.json");
  const newer = { ...records, campaign: { format: 2, worlds: ["elsewhere"] } };
  await openWith(gm, newer);
  await expect(gm.banners).toContainText("saved by a newer pyrules (format 2");
  await gm.place("fighter", [5, 8]);
  await expect(page.locator("[data-saved]")).toContainText("Not saved");
  expect(await store(page)).toEqual(newer);

  const damaged = { ...records, "token/night/leader": { id: "leader", x: "far", y: 0 } };
  page.on("dialog", (dialog) => dialog.accept());
  await openWith(gm, damaged);
  await expect(gm.banners).toContainText("encounters.1.tokens.1.x: must be a finite number");
  const press = (name) => gm.banners.getByRole("button", { name }).click();
  expect(await gm.download(() => press("Download what is stored"))).toEqual(damaged);
  await press("Save over it");
  await gm.ui.answer("Save over it");
  await gm.saved();
  expect(await store(page)).not.toHaveProperty(["token/night/leader"]);
});

test("full storage is reported, and the work is saved once there is room", async ({ gm, page }) => {
  await gm.place("fighter", [5, 8]);
  await gm.saved();
  const kept = await store(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (value, key) {
      if (window.isFull && key === "campaign") throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await gm.place("fighter", [6, 8]);
  await expect(gm.banners).toContainText("The browser's storage is full");
  expect(await store(page)).toEqual(kept);
  const press = (name) => gm.banners.getByRole("button", { name }).click();
  const { encounters } = await gm.download(() => press("Export"));
  expect(encounters[0].tokens[0]).toMatchObject({ id: "fighter", x: 6 });

  await page.evaluate(() => (window.isFull = false));
  await press("Try again");
  await gm.reload();
  await gm.expectAt("fighter", [6, 8]);
});

test("blocked storage is reported, and the table still plays", async ({ newcomer: gm, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  });
  await gm.open();
  await expect(gm.banners).toContainText("will not let the table save (Access is denied)");
  await gm.play("rogue", "Tumble");
  await expect(gm.ui.cards).toHaveCount(1);
  expect((await gm.encounter()).cards).toHaveLength(1);
});

test("a second tab is reported, and overwrites nothing", async ({ gm, context, page }) => {
  const other = await new Gm(await context.newPage(), gm.address).open();
  for (const tab of [gm, other]) await expect(tab.banners).toContainText("open in another tab");
  await other.place("fighter", [5, 8]);
  await page.bringToFront();
  await gm.expectAt("fighter", [5, 8]);

  await test.step("even when word of the other tab's save never arrives", async () => {
    await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
    await gm.place("rogue", [8, 9]);
    await gm.saved();
    await other.page.bringToFront();
    await other.place("ranger", [2, 7]);
    await expect(other.banners).toContainText("Another tab saved this campaign first");
    const records = await store(page);
    expect([records["token/skirmish/rogue"].y, records["token/skirmish/ranger"].y]).toEqual([9, 5]);
  });
});

test("a 20 MB map is kept whole, written once, and never sent to Python", async ({ gm, page }) => {
  const map = sample("cellar.dd2vtt");
  const png = Buffer.concat([Buffer.from(map.image, "base64"), Buffer.alloc(15 * 2 ** 20, 0xff)]);
  const image = png.toString("base64");
  const buffer = Buffer.from(JSON.stringify({ ...map, image }).replaceAll("/", "\\/"));
  await page.evaluate(() => {
    const [{ put }, { stringify }] = [IDBObjectStore.prototype, JSON];
    Object.assign(window, { written: [], longestCall: 0 });
    IDBObjectStore.prototype.put = function (value, key) {
      window.written.push(key.split("/")[0]);
      return put.call(this, value, key);
    };
    JSON.stringify = (value, ...rest) => {
      window.longestCall = Math.max(window.longestCall, value?.text?.length ?? 0);
      return stringify(value, ...rest);
    };
  });
  await gm.upload("encounter", "Universal VTT", { name: "big.dd2vtt", buffer });
  await expect(gm.toast).toContainText("Loaded: big.dd2vtt");
  await gm.saved();
  const longestCall = await page.evaluate(() => window.longestCall);
  expect(longestCall).toBeGreaterThan(100);
  expect(longestCall).toBeLessThan(10_000);
  expect(await page.evaluate(() => window.written.splice(0))).toContain("picture");

  await gm.place("ranger", [0, 0]);
  await gm.saved();
  expect(await page.evaluate(() => window.written)).toEqual(["token", "campaign"]);
  const exported = await gm.exported();
  await gm.importCampaign(exported);
  await gm.reload();
  const [picture] = (await gm.exported()).pictures;
  expect(picture.image === `data:image/png;base64,${image}`).toBe(true);
});
