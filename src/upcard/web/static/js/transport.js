// How a request reaches the API: here, over HTTP. The static site has its own version of this file.

/** Whether the API runs in this browser, so that no connection can be lost. */
export const isLocal = false;

/** What the host adds to the foot of the Settings page. */
export const savesPanel = () => null;

const address = (path, query) => `api/${path}?${new URLSearchParams(query)}`;

/** Resolves to {status, text}. Rejects if no answer comes, or when `signal` aborts. */
export async function send(method, path, query, body, signal) {
  const sent = body && { headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(address(path, query), { method, signal, ...sent });
  return { status: response.status, text: await response.text() };
}

/** Save a reply as a file. */
export function download(path, query) {
  Object.assign(document.createElement("a"), { href: address(path, query), download: "" }).click();
}
