// The page's end of the solver's worker, which starts when it is first needed.

import { showProgress } from "./notices.js";

const STOPPED = "The solver could not be loaded, or has stopped. Ask again.";
const PATIENCE_MS = 500; // for a job to give up, before its worker is ended
const LINGER_MS = 600_000;
const MOST_HEAP = 200_000_000; // WebAssembly gives memory back only when its worker ends

let worker, job, timer;

export const solver = {
  /** Resolves to what earlier workers have solved. */
  solvedBefore: async () => [],
  onIdle() {},

  /**
   * Makes a pickled call, when no other is under way. Resolves to {outcome, made}, with no outcome
   * if the job gave up, or to {failed} with a message.
   */
  async run(call, onProgress = () => {}) {
    clearTimeout(timer);
    const over = new Promise((resolve) => (job = { resolve, onProgress }));
    const mine = job;
    const solvedBefore = worker ? [] : await solver.solvedBefore();
    if (job === mine) (worker ??= start()).postMessage({ call, solvedBefore });
    return over;
  },

  interrupt(atAnyCost) {
    if (!job) return;
    worker?.postMessage({ interrupt: true });
    clearTimeout(timer);
    if (atAnyCost) job.isUnwanted = true;
    if (job.isUnwanted) timer = setTimeout(() => (end(), finish({})), PATIENCE_MS);
  },
};

function start() {
  showProgress("solver", 0);
  const started = new Worker(new URL("solver-worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => hear(data);
  started.onerror = (event) => (event.preventDefault(), hear({ failed: STOPPED }));
  return started;
}

function hear(message) {
  if ("loading" in message) showProgress("solver", message.loading);
  if (message.progress) job?.onProgress(message.progress);
  if (message.failed || message.heap > MOST_HEAP) end();
  if (message.failed || message.isOver) finish(message);
}

function finish(message) {
  clearTimeout(timer);
  timer = setTimeout(() => (end(), solver.onIdle()), worker ? LINGER_MS : 0);
  job?.resolve(message);
  job = null;
}

function end() {
  worker?.terminate();
  worker = null;
  showProgress("solver", null);
}
