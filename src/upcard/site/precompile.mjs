// Run by Node when the site is built, in a folder that holds Pyodide and the game.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
import { startPython } from "./start.mjs";

const here = (name) => new URL(name, import.meta.url);

process.on("uncaughtException", (error) => {
  console.error(error.message); // Node would print all of Pyodide's one line of source
  process.exit(1);
});

const { pyodide, linkTables } = await startPython(loadPyodide, {}, readFileSync(here("game.zip")));
linkTables();
pyodide.FS.writeFile("/tmp/libraries.zip", readFileSync(here("libraries.zip")));
pyodide.runPython(readFileSync(here("precompile.py"), "utf8") + "\nmain()");
writeFileSync(here("made.zip"), pyodide.FS.readFile("/tmp/made.zip"));
