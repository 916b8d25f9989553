// The solver's worker: a second Python, with NumPy and the kernels, which runs one job at a time.

import { Unreachable, Unsupported, loadPython } from "./download.js";
import { Solved } from "./solved.js";

const BUNDLES = ["python/solver.zip", "python/numpy.zip"];
const NOT_LOADED = "The solver could not be loaded. Check the connection, and ask again.";
const TOO_OLD = "This browser is too old to run the solver. The games still work.";
const SHORT_OF_MEMORY =
  "This device is short of memory, so the solver has stopped. The game goes on. " +
  "Close other tabs and ask again, or ask for less.";

let isInterrupted = false;
let started;

onmessage = ({ data }) => {
  isInterrupted = Boolean(data.interrupt);
  if (data.call) run(data).then(postMessage, (error) => postMessage({ failed: inWords(error) }));
};

async function start(solvedBefore) {
  const report = (loading) => postMessage({ loading });
  const { pyodide } = await loadPython(report, { wantedNow: BUNDLES });
  const solved = new Solved(pyodide.FS);
  solved.add(solvedBefore);
  const onProgress = (progress) => postMessage({ progress });
  const runner = pyodide.pyimport("upcard.site.page.solver").JobRunner(onProgress, hearMessages);
  pyodide.pyimport("upcard.jit.compiled"); // and so NumPy, while the bar is still showing
  report(null);
  return { pyodide, runner, solved };
}

async function run({ call, solvedBefore = [] }) {
  const { pyodide, runner, solved } = await (started ??= start(solvedBefore));
  const given = pyodide.toPy(call);
  const canPause = "Suspending" in WebAssembly;
  const returned = canPause ? await runner.run.callPromising(given) : runner.run(given);
  const outcome = returned?.toJs();
  for (const proxy of [given, returned]) proxy?.destroy();
  return { isOver: true, outcome, made: solved.takeNew(), heap: pyodide._module.HEAPU8.length };
}

/** Lets waiting messages in. A timer would do that too, but a hidden tab's timers are slowed. */
function hearMessages() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => (port1.close(), resolve(isInterrupted));
  });
}

function inWords(error) {
  if (error instanceof Unreachable) return NOT_LOADED;
  if (error instanceof Unsupported) return TOO_OLD;
  if (error instanceof RangeError || /MemoryError|out of memory/i.test(error)) {
    return SHORT_OF_MEMORY;
  }
  console.error(error);
  return "The solver was stopped before it could answer. Ask again.";
}
