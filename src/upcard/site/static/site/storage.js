// The saved games in IndexedDB: files cut into blocks, so that a move writes only a few.
//
// Every write raises a revision number and names the one that it follows, as a seat's step does.
// So a tab can fetch just what others have written, and can never write over it.

export const BLOCK = 16_384;

const NAME = `upcard:${new URL("../../", import.meta.url).pathname}`;
const EMPTY = { revision: 0, sizes: {} };

/** Another tab wrote first. */
export class Overtaken extends Error {}

let opened = null;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("folder");
    const blocks = request.result.createObjectStore("blocks", { keyPath: ["file", "place"] });
    blocks.createIndex("revision", "revision");
  };
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

async function begin(mode) {
  // Unless it is strict, a browser calls a write complete before it is on the disk.
  const start = () => opened.transaction(["folder", "blocks"], mode, { durability: "strict" });
  let transaction;
  try {
    transaction = start();
  } catch {
    opened = await open(); // not opened yet, or a phone closed it while the page slept
    transaction = start();
  }
  const [folder, blocks] = ["folder", "blocks"].map((name) => transaction.objectStore(name));
  return { transaction, folder, blocks, now: (await resultOf(folder.get("now"))) ?? EMPTY };
}

/** So that busy tabs take turns, and seldom overtake. Over plain HTTP there are no locks. */
export async function inTurn(work) {
  let hasBegun = false;
  const begin = () => ((hasBegun = true), work());
  const withoutLock = (error) => (hasBegun ? Promise.reject(error) : work());
  return navigator.locks ? navigator.locks.request(NAME, begin).catch(withoutLock) : work();
}

export const hasSaves = async () => (await begin("readonly")).now.revision > 0;

/** The revision, each file's size, and the blocks written after revision `since`. */
export async function read(since) {
  const { now, blocks } = await begin("readonly");
  if (now.revision === since) return { ...now, blocks: [] };
  const newer = IDBKeyRange.lowerBound(now.revision > since ? since : 0, true);
  return { ...now, blocks: await resultOf(blocks.index("revision").getAll(newer)) };
}

/** All or nothing. Resolves to the new revision, once the browser has it on disk. */
export async function write(follows, sizes, changed) {
  const { transaction, folder, blocks, now } = await begin("readwrite");
  if (now.revision !== follows) throw new Overtaken();
  // From the clock, so that no number comes twice even after the browser's data is cleared.
  const revision = Math.max(follows + 1, Date.now());
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(revision);
    transaction.onabort = () => reject(transaction.error ?? new Error("The write was aborted."));
  });
  try {
    for (const [file, size] of Object.entries(now.sizes)) {
      const left = sizes[file] ?? 0;
      const past = IDBKeyRange.bound([file, Math.ceil(left / BLOCK)], [file, Infinity]);
      if (left < size) blocks.delete(past);
    }
    for (const block of changed) blocks.put({ ...block, revision });
    folder.put({ revision, sizes }, "now");
  } catch (error) {
    done.catch(() => {});
    transaction.abort();
    throw error;
  }
  return done;
}
