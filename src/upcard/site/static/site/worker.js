// Answers the page's requests with Python, one at a time. No reply goes out before it is stored.

import { Unreachable, loadPython, offerLateFiles } from "./download.js";
import { Mirror } from "./mirror.js";
import { SAVES } from "./start.js";
import { Overtaken, hasSaves, inTurn } from "./storage.js";

const NOT_LOADED = "The game could not be loaded. Check the connection, and try again.";
const NOT_HERE_YET = "That part of the game is not on this device yet. Go online, and try again.";
const FULL =
  "This browser's storage is full, so that was not saved and did not count. " +
  "Free some space, and try again.";
const REFUSED =
  "This browser is refusing to store the game, so that did not count. " +
  "Allow this site to keep data, and try again.";
const TRIES = 5;

class NotStored extends Error {}

let pyodide, linkTables, game, mirror, hasMissedAFile;
let withoutAnswers = null; // the request in hand, if it can do without a table's answers
let queue = start().then(
  () => postMessage({ isReady: true }),
  (error) => {
    console.error(error);
    const failed = error instanceof Unreachable ? NOT_LOADED : `The game could not start. ${error}`;
    postMessage({ failed });
    return new Promise(() => {});
  },
);

onmessage = async ({ data: { id, request } }) => {
  const reply = await withSaves((game) => answer(game, request)).catch(refusal);
  postMessage({ id, reply }, [reply.bytes.buffer]);
};

async function start() {
  ({ pyodide, linkTables } = await loadPython((progress) => postMessage({ progress })));
  offerLateFiles(pyodide, { onMissed: () => (hasMissedAFile = true), putOff });
  mirror = new Mirror(pyodide.FS, SAVES);
  game = pyodide.runPython("from upcard.site.worker import Worker; Worker()");
  // The page may have drawn the lobby from recorded replies. This makes them true.
  const isFirstVisit = !(await hasSaves().catch(() => true));
  if (isFirstVisit) await attempt(() => game.first_replies().destroy()).catch(() => {});
}

/** The answers are not fetched on sitting down, or they would hold up the first hand. */
function putOff(fetchSoon) {
  if (withoutAnswers && withoutAnswers.path !== "sit") fetchSoon();
  return Boolean(withoutAnswers);
}

/** Calls `work` with Python's Worker, on the saved games as they now are, and stores its changes. */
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

function answer(game, { method, path, query, body }) {
  const sent = pyodide.toPy(typeof body === "string" ? new TextEncoder().encode(body) : body);
  const asked = JSON.stringify(query);
  withoutAnswers = game.needs_answers(path, asked) ? null : { path };
  try {
    const reply = game.answer(method, path, asked, sent);
    const [status, bytes, type, filename] = reply.toJs();
    for (const proxy of [sent, reply]) proxy.destroy();
    return { status, bytes, type, filename };
  } finally {
    withoutAnswers = null;
  }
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
