// The page's end of the game's worker, which also passes that worker's jobs to the solver's.

import { hideNotice, showNotice, showProgress } from "./notices.js";
import { solver } from "./solver.js";

const STOPPED = "The game could not be loaded. Check the connection, and try again.";

const waiting = new Map();
let worker, becomeReady, failure;
let lastId = 0;

export const python = {
  isReady: false,
  ready: new Promise((resolve) => (becomeReady = resolve)),

  start() {
    if (worker) return;
    showProgress("game", 0);
    worker = new Worker(new URL("game-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => fail(STOPPED);
  },

  /** Resolves to {status, bytes, type, filename}, once any change that it made is stored. */
  ask(method, path, query = {}, body = "") {
    return send({ request: { method, path, query, body: body ?? "" } });
  },

  async download(path, query) {
    const { status, bytes, type, filename } = await python.ask("GET", path, query);
    if (status !== 200) return showNotice(new TextDecoder().decode(bytes), { Close: hideNotice });
    const href = URL.createObjectURL(new Blob([bytes], { type }));
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

solver.solvedBefore = () => send({ wantsSolved: true });
solver.onIdle = () => worker.postMessage({ isSolverIdle: true });

function send(message) {
  python.start();
  if (failure) return Promise.resolve(failure);
  worker.postMessage({ id: ++lastId, ...message });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

function hear({ id, reply, progress, isReady, failed, job, interrupt }) {
  if (progress && !failure) showProgress("game", progress);
  if (failed) fail(failed);
  if (isReady) {
    python.isReady = true;
    showProgress("game", null);
    becomeReady();
  }
  if (job) solve(job);
  if (interrupt) solver.interrupt(interrupt.atAnyCost);
  waiting.get(id)?.(reply);
  waiting.delete(id);
}

async function solve({ number, call }) {
  const ended = await solver.run(call, (progress) => worker.postMessage({ progress }));
  worker.postMessage({ job: { number, ...ended } });
}

function fail(message) {
  failure = { status: 503, bytes: new TextEncoder().encode(message) };
  showNotice(message, { "Try again": () => location.reload() });
  for (const resolve of waiting.values()) resolve(failure);
  waiting.clear();
}
