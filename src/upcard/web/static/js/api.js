// Talking to the API, and saying so when it cannot be reached.

import * as transport from "./transport.js";

const PULSE_MS = 3000;
const RETRY_MS = 500;
const SLOW_MS = 1500;
const PATIENCE_MS = 15000;

/** The API said no. The message is for the player. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The API did not answer. The page is drawn afresh when it does. */
export class Lost extends Error {}

let playerId = null;
let lostBecause = "";
let slowRequests = 0;
let waiting = new AbortController();

/** Every later request of this tab is this player's. */
export const actAs = (id) => (playerId = id);

const withPlayer = (query) =>
  Object.fromEntries(
    Object.entries({ player: playerId, ...query }).filter(([, it]) => it || it === 0),
  );

export const get = (path, query) => promptly("GET", path, query);

/** Never sent twice: after a lost reply, the page asks what happened. */
export const post = (path, query, body = {}) => promptly("POST", path, query, JSON.stringify(body));

/** For the solver's answers, of which the first may take a while. */
export const getSlowly = (path, query) => call("GET", path, query, null, waiting.signal);

export const postSlowly = (path, query, body) =>
  call("POST", path, query, JSON.stringify(body), waiting.signal);

export const download = (path, query) => transport.download(path, withPlayer(query));

/** A browser has few connections, and the next page needs them. */
export function stopWaiting() {
  waiting.abort();
  waiting = new AbortController();
}

/** A request that should be answered at once. If it is not, the page says that it is waiting. */
async function promptly(method, path, query, body) {
  // Without a network in between, slow is only slow.
  if (transport.isLocal) return call(method, path, query, body, new AbortController().signal);
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowRequests += 1;
    showConnection();
  }, SLOW_MS);
  try {
    return await call(method, path, query, body, AbortSignal.timeout(PATIENCE_MS));
  } finally {
    clearTimeout(timer);
    if (isSlow) {
      slowRequests -= 1;
      showConnection();
    }
  }
}

async function call(method, path, query, body, signal) {
  const { status, text } = await transport
    .send(method, path, withPlayer(query), body, signal)
    .catch(() => {
      throw signal.reason?.name === "AbortError" ? new Lost() : lose();
    });
  if (status === 403) throw lose(text);
  if (status === 410) {
    dispatchEvent(new Event("playergone")); // the page that asks who is playing says why
    throw new Lost();
  }
  if (status !== 200) throw new Refusal(text, status);
  return JSON.parse(text);
}

/** Say that the connection is lost, and give the error to throw. */
export function lose(message = "The connection is lost. Trying again…") {
  lostBecause = message;
  showConnection();
  return new Lost(message);
}

function showConnection() {
  const banner = document.getElementById("connection");
  const text = lostBecause || (slowRequests ? "Waiting for an answer…" : "");
  if (banner.textContent !== text) banner.textContent = text;
  banner.classList.toggle("slow", !lostBecause);
}

/** Calls `recover` when the server is back, or has restarted between two looks. */
export async function watchConnection(recover) {
  let lastStartedAt;
  for (let waited = PULSE_MS; ; waited += RETRY_MS) {
    if (!document.hidden && (lostBecause || waited >= PULSE_MS)) {
      waited = 0;
      const startedAt = await get("pulse").catch(() => null);
      const hasRestarted = Boolean(lastStartedAt) && startedAt !== lastStartedAt;
      if (startedAt && (lostBecause || hasRestarted)) {
        lostBecause = "";
        dispatchEvent(new Event("reconnected"));
        await recover(); // the bar stays up until the page is fit to play on
        showConnection();
      }
      lastStartedAt = startedAt ?? lastStartedAt;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Hand a refusal's message to `tell`. A lost connection has its own banner. */
export function explain(error, tell) {
  if (error instanceof Refusal) tell(error.message);
  else if (!(error instanceof Lost)) throw error;
}
