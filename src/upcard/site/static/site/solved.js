// What the solver has put in Python's cache folder, such as a built table's answers and indices.
//
// The game's worker needs those files too, and so does the next visit. Losing one costs only time.

import { cameWithSite } from "./download.js";
import { CACHE } from "./start.js";

const MOST_BYTES = 16_000_000; // the oldest go first
const TOP = new URL("../../", import.meta.url);
const STORE = `upcard-solved:${TOP.pathname}`;

const keyOf = (path) => new URL(`solved${path}`, TOP);

export class Solved {
  #files;
  #sizes = new Map(); // by path, oldest first

  /** `files` is Emscripten's file system. */
  constructor(files) {
    this.#files = files;
  }

  /** Each file as a pair of its path and its bytes, as all the methods take and give them. */
  all() {
    return this.#read([...this.#sizes.keys()]);
  }

  /** The files that Python has written since the last look. */
  takeNew() {
    const isNew = (path) => !this.#sizes.has(path) && !cameWithSite(path);
    const made = this.#read(this.#pathsUnder(CACHE).filter(isNew));
    this.add(made);
    return made;
  }

  add(entries) {
    for (const [path, bytes] of entries) {
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#files.writeFile(path, bytes);
      this.#sizes.set(path, bytes.length);
    }
    let total = [...this.#sizes.values()].reduce((sum, size) => sum + size, 0);
    for (const [path, size] of this.#sizes) {
      if (total <= MOST_BYTES) break;
      if (this.#exists(path)) this.#files.unlink(path);
      this.#sizes.delete(path);
      total -= size;
    }
  }

  /** Adds what earlier visits kept. */
  async recall() {
    const store = await caches.open(STORE);
    for (const key of await store.keys()) {
      const bytes = new Uint8Array(await (await store.match(key)).arrayBuffer());
      const path = key.url.slice(keyOf("").href.length);
      if (!cameWithSite(path)) this.add([[path, bytes]]);
    }
  }

  /** Keeps files that have just been added, for later visits. */
  async keep(entries) {
    const store = await caches.open(STORE);
    for (const [path, bytes] of entries) await store.put(keyOf(path), new Response(bytes));
    const wanted = new Set([...this.#sizes.keys()].map((path) => keyOf(path).href));
    for (const key of await store.keys()) if (!wanted.has(key.url)) await store.delete(key);
  }

  #exists(path) {
    return this.#files.analyzePath(path).exists;
  }

  #read(paths) {
    return paths.filter((it) => this.#exists(it)).map((it) => [it, this.#files.readFile(it)]);
  }

  #pathsUnder(folder) {
    const names = this.#files.readdir(folder).filter((name) => !name.startsWith("."));
    return names.flatMap((name) => {
      const path = `${folder}/${name}`;
      return this.#files.isDir(this.#files.stat(path).mode) ? this.#pathsUnder(path) : [path];
    });
  }
}
