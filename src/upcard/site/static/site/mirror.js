// Keeps a folder of Python's, which is in memory, the same as the one in the browser's storage.
// Links in it lead to what came with the site, and are not stored.

import { BLOCK, read, write } from "./storage.js";

export class Mirror {
  #files;
  #folder;
  #revision = 0;
  #stored = new Map(); // by name: {node, size}, as of that revision
  #written = new Map(); // by node: the places of the blocks written since

  /** `files` is Emscripten's file system. */
  constructor(files, folder) {
    [this.#files, this.#folder] = [files, folder];
    const write = files.write;
    files.write = (stream, buffer, offset, length, position, ...rest) => {
      const count = write(stream, buffer, offset, length, position, ...rest);
      const end = position === undefined ? stream.position : position + count;
      this.#note(stream.node, end - count, end);
      return count;
    };
  }

  /** Takes in what other tabs have stored. `beforeReplacing` is called if files come or go. */
  async catchUp(beforeReplacing) {
    const { revision, sizes, blocks } = await read(this.#revision);
    if (revision === this.#revision) return;
    const gone = [...this.#stored.keys()].filter((name) => !(name in sizes));
    if (gone.length || Object.keys(sizes).length > this.#stored.size) beforeReplacing();
    for (const name of gone) this.#files.unlink(this.#path(name));
    for (const [name, size] of Object.entries(sizes)) {
      const path = this.#path(name);
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      if (!this.#stored.has(name)) this.#create(path);
      this.#files.truncate(path, size);
      const stream = this.#files.open(path, "r+");
      for (const { place, bytes } of blocks.filter(({ file }) => file === name)) {
        const length = Math.min(bytes.length, size - place * BLOCK);
        this.#files.write(stream, bytes, 0, length, place * BLOCK);
      }
      this.#files.close(stream);
    }
    this.#agree(revision);
  }

  /** Stores what Python has changed. If this throws, `discard` the changes. */
  async store() {
    const found = this.#list();
    const changed = [...found].flatMap(([name, file]) => this.#changedBlocks(name, file));
    const isAsStored = ([name, { size }]) => this.#stored.get(name)?.size === size;
    if (!changed.length && found.size === this.#stored.size && [...found].every(isAsStored)) return;
    const sizes = Object.fromEntries([...found].map(([name, { size }]) => [name, size]));
    this.#agree(await write(this.#revision, sizes, changed));
  }

  /** The next `catchUp` reads everything afresh. */
  discard() {
    for (const name of this.#list().keys()) this.#files.unlink(this.#path(name));
    this.#agree(0);
  }

  #path(name) {
    return `${this.#folder}/${name}`;
  }

  #create(path) {
    const there = this.#files.analyzePath(path, true).exists;
    if (there) this.#files.unlink(path); // the player's own table comes before the site's
    this.#files.writeFile(path, "");
  }

  #agree(revision) {
    [this.#revision, this.#stored] = [revision, this.#list()];
    this.#written.clear();
  }

  #note(node, start, end) {
    if (!this.#written.has(node)) this.#written.set(node, new Set());
    for (let place = Math.floor(start / BLOCK); place * BLOCK < end; place++) {
      this.#written.get(node).add(place);
    }
  }

  #list(under = "") {
    const entries = this.#files.readdir(this.#path(under)).filter((it) => !/^\.\.?$/.test(it));
    return new Map(
      entries.flatMap((entry) => {
        const [name, path] = [under + entry, this.#path(under + entry)];
        const { mode, size } = this.#files.lstat(path);
        if (this.#files.isDir(mode)) return [...this.#list(`${name}/`)];
        if (!this.#files.isFile(mode)) return [];
        return [[name, { node: this.#files.lookupPath(path).node, size }]];
      }),
    );
  }

  #changedBlocks(file, { node, size }) {
    const isNew = this.#stored.get(file)?.node !== node;
    const all = () => Array(Math.ceil(size / BLOCK)).keys();
    const places = [...(isNew ? all() : (this.#written.get(node) ?? []))];
    if (!places.length) return [];
    const stream = this.#files.open(this.#path(file), "r");
    const blocks = places
      .filter((place) => place * BLOCK < size)
      .map((place) => {
        const bytes = new Uint8Array(Math.min(BLOCK, size - place * BLOCK));
        this.#files.read(stream, bytes, 0, bytes.length, place * BLOCK);
        return { file, place, bytes };
      });
    this.#files.close(stream);
    return blocks;
  }
}
