import { Refusal, lose, watchConnection } from "./api.js";
import { loadDeck } from "./cards.js";
import { useStyles } from "./dom.js";
import { recover, startRouter } from "./router.js";
import * as transport from "./transport.js";

/** A page whose module, and any stylesheets of its own, are fetched when it is first wanted. */
function from(module, name, ...styles) {
  return async (...parts) => {
    const [found] = await Promise.all([import(module).catch(missed), ...styles.map(useStyles)]);
    return found[name](...parts);
  };
}

function missed(error) {
  if (!(error instanceof TypeError)) throw error;
  if (transport.isLocal) {
    transport.offerReload();
    throw new Refusal("That page is not on this device yet.");
  }
  // A browser never tries the same module twice.
  addEventListener("reconnected", () => location.reload());
  throw lose();
}

const DRILLS = ["drill", "lesson"];
const study = (name) => from(`./study/${name}.js`, name, "study", `study-${name}`);

const PAGES = {
  "": from("./pages/lobby.js", "lobby"),
  guide: from("./pages/lobby.js", "guide"),
  players: from("./pages/players.js", "whoIsPlaying"),
  play: from("./pages/play.js", "play"),
  statistics: from("./pages/records.js", "statistics"),
  history: from("./pages/records.js", "history"),
  review: from("./pages/records.js", "review"),
  settings: from("./pages/settings.js", "settings"),
  train: from("./trainer/menu.js", "train", "trainer", ...DRILLS),
  journal: from("./journal/page.js", "journal", "journal"),
  casino: from("./visit/path.js", "casino", ...DRILLS, "study", "study-rules", "journal", "visit"),
  builder: study("builder"),
  calculator: study("calculator"),
  chart: study("chart"),
  rules: study("rules"),
  sides: study("sides"),
  planner: study("planner"),
};

await loadDeck();
startRouter(PAGES);
if (!transport.isLocal) watchConnection(recover);
