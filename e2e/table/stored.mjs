/** The browser's store, seen from outside the table. */

/** Puts records straight into the store, and gives back all that it then holds. */
export function store(page, records = {}, { clear = false } = {}) {
  return page.evaluate(
    async ([records, clear]) => {
      const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
      const opening = indexedDB.open("pyrules-table");
      opening.onupgradeneeded = () => opening.result.createObjectStore("records");
      const transaction = (await done(opening)).transaction("records", "readwrite");
      const kept = transaction.objectStore("records");
      if (clear) kept.clear();
      for (const [key, value] of Object.entries(records)) kept.put(value, key);
      const [keys, values] = await Promise.all([done(kept.getAllKeys()), done(kept.getAll())]);
      await new Promise((ok) => (transaction.oncomplete = ok));
      return Object.fromEntries(keys.map((key, n) => [key, values[n]]));
    },
    [records, clear],
  );
}

/** Opens the table on a store that holds only these records. */
export async function openWith(gm, records) {
  await gm.page.goto(`${gm.address}packs.json`);
  await gm.page.evaluate(() => sessionStorage.clear());
  await store(gm.page, records, { clear: true });
  await gm.open();
}
