// Starting Python with the game in it: in the page's two workers, and under Node for the build.
//
// /game is what came with the site. /saves is the data folder, with links into /game.

export const GAME = "/game";
export const SAVES = "/saves";
export const CACHE = `${GAME}/answers`;

const STACK_BYTES = 1 << 20; // the kernels share it, as none calls another
const ALIGNMENT = 64;

/** `game` is the bytes of its zip. */
export async function startPython(loadPyodide, options, game) {
  const env = { UPCARD_HOME: SAVES, PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ ...options, env });
  const files = pyodide.FS;
  for (const folder of [`${SAVES}/tables`, `${GAME}/tables`, CACHE]) files.mkdirTree(folder);
  files.symlink(CACHE, `${SAVES}/cache`);
  // The collector would only slow the imports.
  pyodide.runPython(`import gc, sys; gc.set_threshold(100_000); sys.path.append("${GAME}")`);
  pyodide.unpackArchive(new Uint8Array(game), "zip", { extractDir: GAME });
  pyodide.registerJsModule("wasm_kernels", { instantiate: kernelLoader(pyodide) });

  const linkTables = () => {
    for (const name of files.readdir(`${GAME}/tables`)) {
      const link = `${SAVES}/tables/${name}`;
      if (!files.analyzePath(link).exists) files.symlink(`${GAME}/tables/${name}`, link);
    }
  };
  return { pyodide, linkTables };
}

/** A kernel works in Python's own memory, and calls the C functions that Python has. */
function kernelLoader({ _module: python, FS: files }) {
  const allocate = (bytes) => Math.ceil(python._malloc(bytes + ALIGNMENT) / ALIGNMENT) * ALIGNMENT;
  const address = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);
  let stackTop;
  return (name) => {
    const module = new WebAssembly.Module(files.readFile(`${GAME}/kernels/${name}.wasm`));
    const constants = new Uint8Array(WebAssembly.Module.customSections(module, "constants")[0]);
    const base = allocate(constants.length);
    python.HEAPU8.set(constants, base);
    stackTop ??= allocate(STACK_BYTES) + STACK_BYTES;
    const env = {
      __linear_memory: python.wasmMemory ?? python.memory,
      __indirect_function_table: python.wasmTable,
      __stack_pointer: address(stackTop, true),
      __memory_base: address(base, false),
    };
    for (const { name } of WebAssembly.Module.imports(module)) env[name] ??= python[`_${name}`];
    return new WebAssembly.Instance(module, { env }).exports.run;
  };
}
