// Fetching Python, and each table's answers when Python first opens them.

import CONTENTS from "./contents.js";
import { startPython } from "./start.js";

const FOLDER = new URL("../python/", import.meta.url).href;
const DOWNLOADING = 0.85; // of the progress bar; the rest is starting

/** Something could not be fetched. */
export class Unreachable extends Error {}

/** `report` is called with the share that is done. */
export async function loadPython(report) {
  const total = Object.values(CONTENTS.sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const count = (bytes) => report((DOWNLOADING * (done += bytes)) / total);
  const downloads = Object.keys(CONTENTS.sizes).map(async (name) => [
    FOLDER + name.replace(/\.bin$/, ""),
    await download(name, count),
  ]);
  const [{ loadPyodide }, { default: createPyodideModule }, ...entries] = await Promise.all([
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
    ...downloads,
  ]).catch((cause) => Promise.reject(new Unreachable("", { cause })));

  // Pyodide's own fetch shows no progress, and needs the server to know WebAssembly's media type.
  const files = new Map(entries);
  const headers = { "Content-Type": "application/wasm" };
  const usualFetch = fetch;
  self.fetch = async (url) => new Response(files.get(String(url)), { headers });
  try {
    const options = { indexURL: FOLDER, lockFileContents: CONTENTS.lock, createPyodideModule };
    return await startPython(loadPyodide, options, files.get(`${FOLDER}game.zip`));
  } finally {
    self.fetch = usualFetch;
  }
}

async function download(name, count) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const transform = (part, next) => (count(part.length), next.enqueue(part));
  const counted = response.body.pipeThrough(new TransformStream({ transform }));
  return new Response(counted.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

const FIND_SPARE_MODULES = `
import sys
from importlib.machinery import PathFinder

class SpareModules:
    def find_spec(name, path, target=None):
        if name in ${JSON.stringify(CONTENTS.spareModules)}:
            return PathFinder.find_spec(name, ["/game/python/spare.zip"])

sys.meta_path.append(SpareModules)
`;

/**
 * Each is an empty file until it is opened. `onMissed` is called if it cannot be fetched then.
 * A table's answers are first offered to `putOff`, with a function that fetches them in the
 * background. If it returns true, Python goes on without them.
 */
export function offerLateFiles(pyodide, { onMissed, putOff }) {
  const files = pyodide.FS;
  pyodide.runPython(FIND_SPARE_MODULES);
  for (const name of CONTENTS.late) {
    const path = `/game/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, "");
    const { node } = files.lookupPath(path);
    const usual = node.stream_ops;
    const url = new URL(`../${name}`, import.meta.url);
    const fill = (bytes) => {
      node.stream_ops = usual;
      files.writeFile(path, bytes);
    };
    let arriving;
    const fetchSoon = () =>
      (arriving ??= fetch(url)
        .then(async (reply) => reply.ok && fill(new Uint8Array(await reply.arrayBuffer())))
        .catch(() => {}) // the next round tries again
        .finally(() => (arriving = null)));
    const open = (stream) => {
      if (name.endsWith(".answers") && putOff(fetchSoon)) {
        throw new files.ErrnoError(pyodide.ERRNO_CODES.ENOENT);
      }
      const bytes = fetchAtOnce(url);
      if (!bytes) {
        onMissed();
        throw new files.ErrnoError(pyodide.ERRNO_CODES.EIO);
      }
      stream.stream_ops = usual;
      fill(bytes);
    };
    node.stream_ops = { ...usual, open };
  }
}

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
