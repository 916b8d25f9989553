// Working with no network, and moving to a new version of the site.

const TOP = new URL("../../", import.meta.url);
const VERSION = new URL("../", import.meta.url).pathname.split("/").at(-2);

// There are none over plain HTTP, and a browser that refuses storage may throw here.
const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {}
})();

export const worksOffline = () => Boolean(workers?.controller);

/** Fetches all of the site, or of its next version, in the background. */
export async function keepOffline() {
  const script = new URL("service-worker.js", TOP);
  const kept = await workers?.register(script, { updateViaCache: "none" }).catch(() => {});
  if (!kept) return;
  const watch = () => kept.installing?.addEventListener("statechange", moveToNewVersion);
  const look = () => document.hidden || kept.update().catch(() => {}).then(moveToNewVersion);
  kept.addEventListener("updatefound", watch);
  addEventListener("hashchange", moveToNewVersion);
  document.addEventListener("visibilitychange", look); // a phone may keep the page for weeks
  watch();
  look();
}

/** It takes a reload, which only the lobby does not mind. */
async function moveToNewVersion() {
  const isInLobby = () => ["", "#/"].includes(location.hash);
  if (!worksOffline() || !isInLobby()) return;
  const newestPage = await (await fetch(TOP)).text(); // from the service worker
  if (!newestPage.includes(VERSION) && isInLobby()) location.reload();
}
