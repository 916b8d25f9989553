// How a request reaches the API: here, in a worker of this tab. It replaces the server's version.

import FIRST_REPLIES from "../site/first-replies.js";
import { keepOffline, takeWaitingVersion } from "../site/offline.js";
import { python } from "../site/python.js";
import { savesPanel as panel } from "../site/saves-panel.js";
import { hasSaves } from "../site/storage.js";

export const isLocal = true;

takeWaitingVersion();
python.ready.then(keepOffline);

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
  return { status, text: new TextDecoder().decode(bytes) };
}

export const download = python.download;

export const savesPanel = panel;

let hasAsked = false;

/** Or a browser that is short of room may clear the saved games. */
function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
