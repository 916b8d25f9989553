// The page's end of the worker that runs Python.

import { showProgress, showTrouble } from "./notices.js";

const STOPPED = "The game could not be loaded. Check the connection, and try again.";

const waiting = new Map();
let worker, becomeReady, failure;
let lastId = 0;

export const python = {
  isReady: false,
  ready: new Promise((resolve) => (becomeReady = resolve)),

  start() {
    if (worker) return;
    showProgress(0);
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => fail(STOPPED);
  },

  /** Resolves to {status, bytes, type, filename}, once any change that it made is stored. */
  ask(method, path, query = {}, body = "") {
    python.start();
    if (failure) return Promise.resolve(failure);
    worker.postMessage({ id: ++lastId, request: { method, path, query, body: body ?? "" } });
    return new Promise((resolve) => waiting.set(lastId, resolve));
  },

  async download(path, query) {
    const { status, bytes, type, filename } = await python.ask("GET", path, query);
    if (status !== 200) return showTrouble(new TextDecoder().decode(bytes));
    const href = URL.createObjectURL(new Blob([bytes], { type }));
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

function hear({ id, reply, progress, isReady, failed }) {
  if (progress && !failure) showProgress(progress);
  if (failed) fail(failed);
  if (isReady) {
    python.isReady = true;
    showProgress(null);
    becomeReady();
  }
  waiting.get(id)?.(reply);
  waiting.delete(id);
}

function fail(message) {
  failure = { status: 503, bytes: new TextEncoder().encode(message) };
  showTrouble(message);
  for (const resolve of waiting.values()) resolve(failure);
  waiting.clear();
}
