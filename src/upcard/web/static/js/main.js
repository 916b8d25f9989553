import { Refusal, lose, watchConnection } from "./api.js";
import { loadDeck } from "./cards.js";
import { recover, startRouter } from "./router.js";
import * as transport from "./transport.js";

/** A page whose module is fetched when it is first wanted. */
function from(module, name) {
  const missed = (error) => {
    if (!(error instanceof TypeError)) throw error;
    if (transport.isLocal) {
      transport.offerReload();
      throw new Refusal("That page is not on this device yet.");
    }
    // A browser never tries the same module twice.
    addEventListener("reconnected", () => location.reload());
    throw lose();
  };
  return async (...parts) => (await import(module).catch(missed))[name](...parts);
}

const PAGES = {
  "": from("./pages/lobby.js", "lobby"),
  guide: from("./pages/lobby.js", "guide"),
  players: from("./pages/players.js", "whoIsPlaying"),
  play: from("./pages/play.js", "play"),
  statistics: from("./pages/records.js", "statistics"),
  history: from("./pages/records.js", "history"),
  review: from("./pages/records.js", "review"),
  settings: from("./pages/settings.js", "settings"),
  train: from("./trainer/menu.js", "train"),
  journal: from("./journal/page.js", "journal"),
  casino: from("./visit/path.js", "casino"),
  builder: from("./study/pages.js", "builder"),
  calculator: from("./study/pages.js", "calculator"),
  chart: from("./study/pages.js", "chart"),
  rules: from("./study/pages.js", "rules"),
  sides: from("./study/pages.js", "sides"),
  planner: from("./study/pages.js", "planner"),
};

await loadDeck();
startRouter(PAGES);
if (!transport.isLocal) watchConnection(recover);
