import { watchConnection } from "./api.js";
import { loadDeck } from "./cards.js";
import { guide, lobby } from "./pages/lobby.js";
import { play } from "./pages/play.js";
import { history, review, statistics } from "./pages/records.js";
import { settings } from "./pages/settings.js";
import { redraw, startRouter } from "./router.js";
import { train } from "./trainer/menu.js";

await loadDeck();
startRouter({ "": lobby, guide, play, statistics, history, review, settings, train });
watchConnection(redraw);
