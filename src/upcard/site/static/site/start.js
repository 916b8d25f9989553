// Starting Python with the game in it: in the page's worker, and under Node for the build.
//
// /game is what came with the site. /saves is the data folder, with links into /game.

export const SAVES = "/saves";
const ANSWERS = "/game/answers";

/** `game` is the bytes of its zip. */
export async function startPython(loadPyodide, options, game) {
  const env = { UPCARD_HOME: SAVES, PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ ...options, env });
  const files = pyodide.FS;
  for (const folder of [`${SAVES}/tables`, "/game/tables", ANSWERS]) files.mkdirTree(folder);
  files.symlink(ANSWERS, `${SAVES}/cache`);
  // The collector would only slow the imports.
  pyodide.runPython("import gc, sys; gc.set_threshold(100_000); sys.path.append('/game')");
  pyodide.unpackArchive(new Uint8Array(game), "zip", { extractDir: "/game" });

  const linkTables = () => {
    for (const name of files.readdir("/game/tables")) {
      const link = `${SAVES}/tables/${name}`;
      if (!files.analyzePath(link).exists) files.symlink(`/game/tables/${name}`, link);
    }
  };
  return { pyodide, linkTables };
}
