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

const isInLobby = () => ["", "#/"].includes(location.hash);
const registration = () => workers?.getRegistration(TOP).catch(() => {});

/** A new version that arrived on an earlier visit. */
export async function takeWaitingVersion() {
  if (!workers) return;
  const askVersion = () => workers.controller?.postMessage("version");
  workers.addEventListener("controllerchange", askVersion);
  workers.onmessage = ({ data }) => data !== VERSION && location.reload();
  askVersion(); // it may have changed while this page was loading
  (await registration())?.waiting?.postMessage("take over");
}

/** Fetches all of the site, or of its next version, in the background. */
export async function keepOffline() {
  const script = new URL("service-worker.js", TOP);
  const kept = await workers?.register(script, { updateViaCache: "none" }).catch(() => {});
  if (!kept) return;
  // Taking over reloads the page, which only the lobby does not mind.
  const offer = () => isInLobby() && kept.waiting?.postMessage("take over");
  const watch = () => kept.installing?.addEventListener("statechange", offer);
  const look = () => document.hidden || kept.update().then(offer, offer);
  kept.addEventListener("updatefound", watch);
  addEventListener("hashchange", offer);
  document.addEventListener("visibilitychange", look); // a phone may keep the page for weeks
  watch();
  look();
}
