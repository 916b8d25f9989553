import { watchConnection } from "./api.js";
import { loadDeck } from "./cards.js";
import { redraw, startRouter } from "./router.js";

/** A page whose module is fetched when it is first wanted. */
const from = (module, name) => async (...parts) => (await import(module))[name](...parts);

const PAGES = {
  "": from("./pages/lobby.js", "lobby"),
  guide: from("./pages/lobby.js", "guide"),
  play: from("./pages/play.js", "play"),
  statistics: from("./pages/records.js", "statistics"),
  history: from("./pages/records.js", "history"),
  review: from("./pages/records.js", "review"),
  settings: from("./pages/settings.js", "settings"),
  train: from("./trainer/menu.js", "train"),
  builder: from("./study/pages.js", "builder"),
  calculator: from("./study/pages.js", "calculator"),
  chart: from("./study/pages.js", "chart"),
  planner: from("./study/pages.js", "planner"),
};

await loadDeck();
startRouter(PAGES);
watchConnection(redraw);
