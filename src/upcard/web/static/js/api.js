// Talking to the server, and saying so when it cannot be reached.

import * as transport from "./transport.js";

const PULSE_MS = 3000;
const RETRY_MS = 500;
const PATIENCE_MS = 15000;

/** The server said no. The message is for the player. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The server did not answer. The page is drawn afresh when it does. */
export class Lost extends Error {}

let isLost = false;
let waiting = new AbortController();

// Each tab keeps its own player; a new tab starts with the last one chosen.
export const profile = {
  get name() {
    return sessionStorage.getItem("profile") ?? localStorage.getItem("profile");
  },
  set name(name) {
    for (const storage of [sessionStorage, localStorage]) {
      if (name === null) storage.removeItem("profile");
      else storage.setItem("profile", name);
    }
  },
};

const withPlayer = (query) =>
  Object.fromEntries(
    Object.entries({ profile: profile.name, ...query }).filter(([, it]) => it || it === 0),
  );

export const get = (path, query) => call("GET", path, query);

/** For the solver's answers, of which the first may take a while. */
export const getSlowly = (path, query) => call("GET", path, query, null, waiting.signal);

export const download = (path, query) => transport.download(path, withPlayer(query));

/** A browser has few connections, and the next page needs them. */
export function stopWaiting() {
  waiting.abort();
  waiting = new AbortController();
}

/** Never sent twice: after a lost reply, the page asks what happened. */
export const post = (path, query, body = {}) => call("POST", path, query, JSON.stringify(body));

async function call(method, path, query, body, signal = AbortSignal.timeout(PATIENCE_MS)) {
  const { status, text } = await transport
    .send(method, path, withPlayer(query), body, signal)
    .catch(() => {
      if (signal.reason?.name === "AbortError") throw new Lost();
      throw lose("The connection is lost. Trying again…");
    });
  if (status === 403) throw lose(text);
  if (status !== 200) throw new Refusal(text, status);
  return JSON.parse(text);
}

function lose(message) {
  isLost = true;
  const banner = document.getElementById("connection");
  if (banner.textContent !== message) banner.textContent = message;
  return new Lost(message);
}

/** Calls `recover` when the server is back, or has restarted between two looks. */
export async function watchConnection(recover) {
  let known;
  for (let waited = PULSE_MS; ; waited += RETRY_MS) {
    if (!document.hidden && (isLost || waited >= PULSE_MS)) {
      waited = 0;
      const run = await get("pulse").catch(() => null);
      if (run && (isLost || run !== (known ?? run))) {
        isLost = false;
        await recover(); // the bar stays up until the page is fit to play on
        if (!isLost) document.getElementById("connection").textContent = "";
      }
      known = run ?? known;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Hand a refusal's message to `tell`. A lost connection has its own banner. */
export function explain(error, tell) {
  if (error instanceof Refusal) tell(error.message);
  else if (!(error instanceof Lost)) throw error;
}
