// Fetching Python, and the late files (bundles, and each table's answers) when Python opens them.

import CONTENTS from "./contents.js";
import { GAME, startPython } from "./start.js";

const TOP = new URL("../", import.meta.url).href;
const DOWNLOADING = 0.85; // of the progress bar; the rest is starting

/** Something could not be fetched. */
export class Unreachable extends Error {}

/** This browser is too old for WebAssembly as we use it, or a policy forbids it. */
export class Unsupported extends Error {}

/**
 * Resolves to what `startPython` does. `report` is called with the share that is done. The late
 * files named in `wantedNow` come along; for the rest, see `offerLateFile`.
 */
export async function loadPython(report, { wantedNow = [], ...whenLate }) {
  if (!self.WebAssembly?.instantiateStreaming || !self.DecompressionStream) throw new Unsupported();
  const sizes = { ...CONTENTS.downloads };
  for (const name of wantedNow) sizes[name] = CONTENTS.late[name];
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const count = (bytes) => report((DOWNLOADING * (done += bytes)) / total);
  const [{ loadPyodide }, { default: createPyodideModule }, ...entries] = await Promise.all([
    import(`${TOP}python/pyodide.js`),
    import(`${TOP}python/pyodide.asm.js`),
    ...Object.keys(sizes).map((name) => download(name, count)),
  ]).catch((cause) => Promise.reject(new Unreachable("", { cause })));

  const files = new Map(entries);
  const options = { indexURL: `${TOP}python/`, lockFileContents: CONTENTS.lock, createPyodideModule };
  const start = () => startPython(loadPyodide, options, files.get("python/game.zip"));
  const started = await withFiles(files, start);
  const { pyodide } = started;
  for (const name of Object.keys(CONTENTS.late)) {
    const path = `${GAME}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, new Uint8Array(files.get(name) ?? 0), { canOwn: true });
    if (!files.has(name)) offerLateFile(pyodide, name, whenLate);
  }
  pyodide.pyimport("upcard.site.page.bundles").offer_bundles(GAME, pyodide.toPy(CONTENTS.bundles));
  return started;
}

export const cameWithSite = (path) => Object.hasOwn(CONTENTS.late, path.slice(GAME.length + 1));

/** Resolves to the file's name and its bytes. One that ends in .bin is decompressed. */
async function download(name, count) {
  const response = await fetch(TOP + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const transform = (part, next) => (count(part.length), next.enqueue(part));
  let body = response.body.pipeThrough(new TransformStream({ transform }));
  if (name.endsWith(".bin")) body = body.pipeThrough(new DecompressionStream("deflate"));
  return [name.replace(/\.bin$/, ""), await new Response(body).arrayBuffer()];
}

/**
 * Has Pyodide take these files as it starts. Its own fetch shows no progress and needs the server
 * to know WebAssembly's media type, and it waits for ever if the WebAssembly is refused.
 */
async function withFiles(files, start) {
  const [usualFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files.get(String(url).replace(TOP, "")), { headers });
  const refusal = new Promise((_, reject) => {
    const refuse = (cause) =>
      reject(cause instanceof RangeError ? cause : new Unsupported("", { cause }));
    WebAssembly.instantiateStreaming = (...given) =>
      instantiate(...given).catch((cause) => (refuse(cause), new Promise(() => {})));
  });
  try {
    return await Promise.race([start(), refusal]);
  } finally {
    [self.fetch, WebAssembly.instantiateStreaming] = [usualFetch, instantiate];
  }
}

/**
 * The file stays empty until it is opened. `onMissed` is called if it cannot be fetched then.
 * A table's answers are first offered to `putOff`, with a function that fetches them in the
 * background. If it returns true, Python goes on without them.
 */
function offerLateFile({ FS: files, ERRNO_CODES }, name, { onMissed, putOff }) {
  const [path, url] = [`${GAME}/${name}`, TOP + name];
  const { node } = files.lookupPath(path);
  const usual = node.stream_ops;
  const fill = (bytes) => {
    node.stream_ops = usual;
    files.writeFile(path, bytes, { canOwn: true });
  };
  let arriving;
  const fetchSoon = () =>
    (arriving ??= fetch(url)
      .then(async (reply) => reply.ok && fill(new Uint8Array(await reply.arrayBuffer())))
      .catch(() => {}) // the next round tries again
      .finally(() => (arriving = null)));
  const open = (stream) => {
    if (name.endsWith(".answers") && putOff?.(fetchSoon)) {
      throw new files.ErrnoError(ERRNO_CODES.ENOENT);
    }
    const bytes = fetchAtOnce(url);
    if (!bytes) {
      onMissed?.();
      throw new files.ErrnoError(ERRNO_CODES.EIO);
    }
    stream.stream_ops = usual;
    fill(bytes);
  };
  node.stream_ops = { ...usual, open };
}

// While a worker blocks, WebKit runs Pyodide's finalizers, which find that Python has let go of its
// lock to open the file. Only some memory is lost, and the page must not take it for a crash.
self.addEventListener("error", (event) => {
  if (event.message?.includes("NoGilError")) event.preventDefault();
});

/** Python cannot wait for a promise in the middle of reading a file. A worker may block. */
function fetchAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}
