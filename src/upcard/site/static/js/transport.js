// How a request reaches the API: here, in a worker of this tab. It replaces the server's version.

import FIRST_REPLIES from "../site/first-replies.js";
import { hideNotice, showNotice } from "../site/notices.js";
import { keepOffline, worksOffline } from "../site/offline.js";
import { python } from "../site/python.js";
import { noteChange, remindIfDue } from "../site/reminder.js";
import { offerSavesPanel } from "../site/saves-panel.js";
import { hasSaves } from "../site/storage.js";

export const isLocal = true;

const IDLE_MS = 5000;

// The first hand does not share the network with every table's answers.
let noteFirstHand;
const firstHand = new Promise((resolve) => (noteFirstHand = resolve));
python.ready.then(() => setTimeout(noteFirstHand, worksOffline() ? 0 : IDLE_MS));
firstHand.then(keepOffline);

python.ready.then(remindIfDue);
addEventListener("hashchange", () => python.isReady && remindIfDue());

if (worksOffline()) python.start(); // all its files are here, so it need not wait for storage

// On a first visit the lobby is drawn from recorded replies, and only then is Python fetched.
const isFirstVisit = hasSaves().then((has) => !has, () => false);
isFirstVisit.then((isFirst) => {
  if (!isFirst) return python.start();
  const whenDrawn = () => requestAnimationFrame(() => setTimeout(python.start));
  new MutationObserver(whenDrawn).observe(document.getElementById("page"), { childList: true });
});

export async function send(method, path, query, body, signal) {
  const recorded = (await isFirstVisit) && method === "GET" && FIRST_REPLIES[path];
  if (recorded && !python.isReady) return { status: 200, text: recorded };
  const { status, bytes } = await python.ask(method, path, query, body);
  signal?.throwIfAborted();
  if (method === "POST") askToPersist();
  if (method === "POST" && status === 200) noteChange(path);
  if (path === "bet" || path === "press") noteFirstHand();
  if (status === 507 && path === "profiles") offerSavesPanel(); // Settings will not open either
  return { status, text: new TextDecoder().decode(bytes) };
}

/** A browser never tries a module twice, so this offers a reload, once the network is back. */
export function offerReload() {
  const isBack = () => fetch(import.meta.url, { cache: "no-store" }).then(({ ok }) => ok);
  const reload = async () => (await isBack().catch(() => false)) && location.reload();
  showNotice("That page could not be loaded. Check the connection.", { "Try again": reload });
  addEventListener("hashchange", hideNotice, { once: true });
}

export const download = python.download;

export { savesPanel } from "../site/saves-panel.js";

let hasAsked = false;

/** Or a browser that is short of room may clear the saved games. */
function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
