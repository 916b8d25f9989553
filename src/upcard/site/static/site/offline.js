// Working with no network, and moving to a new version of the site.

const TOP = new URL("../../", import.meta.url);
const VERSION = new URL("../", import.meta.url).pathname.split("/").at(-2);
const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 300_000;

let retry;
let retryMs = FIRST_RETRY_MS;

// There are none over plain HTTP, and a browser that refuses storage may throw here.
const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {}
})();

export const worksOffline = () => Boolean(workers?.controller);

/** Calls `listener` when the site has become able to work offline. */
export const onceOffline = (listener) =>
  workers?.addEventListener("controllerchange", listener, { once: true });

export const isInLobby = () => ["", "#/"].includes(location.hash);

/** Fetches all of the site, or of its next version, in the background, until it has succeeded. */
export function keepOffline() {
  if (!workers) return;
  addEventListener("hashchange", moveToNewVersion);
  addEventListener("online", look);
  document.addEventListener("visibilitychange", look); // a phone may keep the page for weeks
  look();
}

async function look() {
  clearTimeout(retry);
  if (document.hidden) return;
  try {
    // A first install that fails leaves no registration, so this registers every time.
    const script = new URL("service-worker.js", TOP);
    const kept = await workers.register(script, { updateViaCache: "none" });
    if (!kept.installing) await kept.update();
    await installed(kept.installing);
    retryMs = FIRST_RETRY_MS;
  } catch {
    retry = setTimeout(look, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }
  moveToNewVersion();
}

function installed(arriving) {
  if (!arriving) return;
  return new Promise((resolve, reject) => {
    const settle = () => (arriving.state === "redundant" ? reject() : resolve());
    arriving.addEventListener("statechange", settle, { once: true });
  });
}

/** Moving takes a reload, which only the lobby does not mind. */
async function moveToNewVersion() {
  if (!worksOffline() || !isInLobby()) return;
  const newestPage = await (await fetch(TOP)).text(); // from the service worker
  if (!newestPage.includes(VERSION) && isInLobby()) location.reload();
}
