// The game's worker. It answers the page's requests, and no reply goes out before it is stored.

import { Unreachable, Unsupported, loadPython } from "./download.js";
import { Mirror } from "./mirror.js";
import { Solved } from "./solved.js";
import { SAVES } from "./start.js";
import { Overtaken, hasSaves, inTurn } from "./storage.js";

const NOT_LOADED = "The game could not be loaded. Check the connection, and try again.";
const UNSUPPORTED =
  "The game needs WebAssembly, which could not start. This browser may be too old, " +
  "or its settings or the site's host may forbid it.";
const NOT_HERE_YET = "That part of the game is not on this device yet. Go online, and try again.";
const FULL =
  "This browser's storage is full, so that was not saved and did not count. " +
  "Free some space, and try again.";
const REFUSED =
  "This browser is refusing to store the game, so that did not count. " +
  "Allow this site to keep data, and try again.";
const TRIES = 5;

class NotStored extends Error {}

let pyodide, linkTables, game, mirror, solved, hasMissedAFile;
let withoutAnswers = null; // the request in hand, if it can do without a table's answers
const unanswered = new Set(); // the ids of requests that Python has been given

let queue = start().then(
  () => postMessage({ isReady: true }),
  (error) => {
    console.error(error);
    postMessage({ failed: whyNotStarted(error) });
    return new Promise(() => {});
  },
);

onmessage = async ({ data: { id, request, job, progress, isSolverIdle, wantsSolved } }) => {
  if (request) return step(() => ask(id, request), id);
  if (job) return step(() => settle(job));
  if (progress) game.scheduler.progressed(progress);
  if (isSolverIdle) game.scheduler.went_idle();
  if (wantsSolved) postMessage({ id, reply: solved.all() });
};

async function start() {
  ({ pyodide, linkTables } = await loadPython((progress) => postMessage({ progress }), {
    onMissed: () => (hasMissedAFile = true),
    putOff,
  }));
  mirror = new Mirror(pyodide.FS, SAVES);
  solved = new Solved(pyodide.FS);
  const recalled = solved.recall().catch(() => {}); // there is no such store over plain HTTP
  game = pyodide.pyimport("upcard.site.page.game").Game({
    run: (number, call) => postMessage({ job: { number, call: call.toJs() } }),
    interrupt: (atAnyCost) => postMessage({ interrupt: { atAnyCost } }),
  });
  // The page may have drawn the lobby from recorded replies. This makes them true.
  const isFirstVisit = !(await hasSaves().catch(() => true));
  if (isFirstVisit) await attempt(() => game.first_replies().destroy()).catch(() => {});
  await recalled;
}

/** The answers are not fetched on sitting down, or they would hold up the first hand. */
function putOff(fetchSoon) {
  if (withoutAnswers && withoutAnswers.path !== "sit") fetchSoon();
  return Boolean(withoutAnswers);
}

/** Does the work, and sends each reply that is then ready. `id` is of the request in hand. */
async function step(work, id) {
  const send = (id, reply) => unanswered.delete(id) && postMessage({ id, reply });
  try {
    const replies = await withSaves(() => (work(), consumed(game.take_replies())));
    for (const [id, status, bytes, type, filename] of replies) {
      send(id, { status, bytes, type, filename });
    }
  } catch (error) {
    if (id) unanswered.add(id);
    const reply = refusal(error); // Python has forgotten the requests that waited, too
    for (const id of unanswered) send(id, reply);
  }
}

/** Calls `work` with Python's Game, on the saved games as they now are, and stores its changes. */
export function withSaves(work) {
  const result = queue.then(() => inTurn(() => attempt(work)));
  queue = result.catch(() => {});
  return result;
}

async function attempt(work, triesLeft = TRIES) {
  const notStored = (cause) => Promise.reject(new NotStored("", { cause }));
  try {
    hasMissedAFile = false;
    await mirror.catchUp(() => game.forget()).catch(notStored);
    linkTables();
    const result = work(game, pyodide);
    if (hasMissedAFile) throw new Unreachable();
    await mirror.store().catch(notStored);
    return result;
  } catch (error) {
    game.forget();
    mirror.discard();
    if (error.cause instanceof Overtaken && triesLeft) return attempt(work, triesLeft - 1);
    throw hasMissedAFile ? new Unreachable() : error;
  }
}

function ask(id, { method, path, query, body }) {
  const asked = JSON.stringify(query);
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
  unanswered.add(id);
  try {
    withoutAnswers = { path: "sit" }; // finding out may seat the player
    withoutAnswers = game.needs_answers(path, asked) ? null : { path };
    withBytes(bytes, (sent) => game.ask(id, method, path, asked, sent));
  } finally {
    withoutAnswers = null;
  }
}

/** Tells Python what became of a job in the solver's worker. */
function settle({ number, outcome, made = [], failed }) {
  solved.add(made);
  if (made.length) solved.keep(made).catch(() => {});
  if (failed) game.scheduler.failed(number, failed);
  else if (outcome) withBytes(outcome, (sent) => game.scheduler.finished(number, sent));
  else game.scheduler.gave_up(number);
}

function withBytes(bytes, use) {
  const proxy = pyodide.toPy(bytes);
  try {
    use(proxy);
  } finally {
    proxy.destroy();
  }
}

function consumed(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}

function whyNotStarted(error) {
  if (error instanceof Unreachable) return NOT_LOADED;
  if (error instanceof Unsupported) return UNSUPPORTED;
  return `The game could not start. ${error}`;
}

function refusal(error) {
  const reply = (status, text) => ({ status, bytes: new TextEncoder().encode(text) });
  if (error instanceof Unreachable) return reply(503, NOT_HERE_YET);
  if (error instanceof NotStored) {
    if (error.cause instanceof Overtaken) return reply(409, "Another tab is busy. Try again.");
    return reply(507, error.cause?.name === "QuotaExceededError" ? FULL : REFUSED);
  }
  console.error(error);
  return reply(500, "Something went wrong, and nothing was changed. Reload the page.");
}
