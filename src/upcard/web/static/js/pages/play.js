// The page around a table of either kind: the bar, the coach, help, and the way out.

import { explain, post } from "../api.js";
import { CasinoTable } from "../casino/table.js";
import { Coach } from "../coach.js";
import { each, h } from "../dom.js";
import { agrees, bar, dialog, tool } from "../frame.js";
import { player } from "../player.js";
import { link, redraw } from "../router.js";
import { VintageTable } from "../vintage/table.js";
import { statisticsDialog } from "./records.js";
import { settingsTool } from "./settings.js";

const COMMON_KEYS = [
  ["/", "A hint from the coach"],
  ["?", "This help"],
  ["Esc", "Back to the lobby"],
];
const FORFEIT = "At this table, leaving now loses your bet, and counts as a lost game.";

// What went wrong, kept while the page is drawn afresh.
let problem = "";

export async function play(name) {
  const query = { table: name };
  const reply = await post("sit", query);
  const { title, screen } = reply.table;
  const coach = new Coach(query);
  const cash = h("span.cash");
  let latest = reply.view;
  let acting = null;
  let isShowing = true;

  // What the table may ask of the page around it.
  const page = {
    query,
    seat: JSON.stringify([player.id, name]), // names what is kept while the page is drawn afresh
    coach,
    refresh: () => isShowing && redraw(),
    showCash(amount) {
      cash.textContent = amount?.text ?? "";
      cash.style.setProperty("--letters", cash.textContent.length);
    },
    /** Send an action on the table as it was last seen. */
    async act(action, body) {
      acting = post(action, query, { step: latest.step, ...body }).then((reply) => {
        latest = reply.view;
        return reply;
      });
      return acting.finally(() => (acting = null));
    },
    /** The table has come to rest on this reply. */
    rested({ view, coach: notes }) {
      latest = view;
      if (screen === "casino") page.showCash(view.felt.cash);
      coach.update(view.step, notes);
    },
    /** Draw the table afresh, with this message. */
    refused(message) {
      problem = isShowing ? message : "";
      return page.refresh();
    },
  };
  const table = screen === "casino" ? new CasinoTable(page, reply) : new VintageTable(page, reply);

  const help = () => showHelp(title, latest, [...table.keys, ...COMMON_KEYS]);
  const statistics = () => statisticsDialog(name).catch((error) => explain(error, page.refused));
  const tools = [
    tool("hint", "Hint", () => coach.hint()),
    tool("statistics", "Statistics", statistics),
    settingsTool(),
    tool("help", "Help", help),
  ];
  tools[0].append(h("span", "Hint"));

  return {
    title,
    node: h("div.room", { "data-keys": true }, bar(title, tools, { figure: cash }), table.node),
    start() {
      table.start();
      if (problem) coach.tell(problem, "problem");
      problem = "";
    },
    stop() {
      isShowing = false;
      table.stop();
    },
    onKey(event) {
      const ask = { "/": () => coach.hint(), "?": help }[event.key];
      if (ask) {
        event.preventDefault();
        if (!event.repeat) ask();
      } else if (table.isBetBegun || !coach.takeKey(event)) {
        // A bet that was begun before the quiz could be seen keeps the keys.
        table.onKey(event);
      }
    },
    onEarlyKey: (event) => table.onEarlyKey(event),
    mayLeave: () => (!acting && !latest.leaving_forfeits) || agreesToLeave(),
  };

  async function agreesToLeave() {
    await acting?.catch(() => {}); // its reply may open a round
    if (!latest.leaving_forfeits) return true;
    const answers = { no: "Stay", yes: "Leave and lose" };
    if (!(await agrees("Leave in the middle of a round?", FORFEIT, answers))) return false;
    try {
      await post("leave", query, { step: latest.step });
      return true;
    } catch (error) {
      explain(error, page.refused);
      return false;
    }
  }
}

function showHelp(title, { rules, side_bets = [] }, keys) {
  const pair = ([term, meaning]) => [h("dt", term), h("dd", meaning)];
  const key = ([name, does]) => pair([h("kbd", name), does]);
  const sideBet = ({ title, about, pays, least, most }) => [
    h("h3", title),
    h("p", `${about} Bet ${least.text} to ${most.text}.`),
    h("dl.pays", pays.map(pair)),
  ];
  return dialog(
    title,
    h("ul.rules", each("li", rules)),
    side_bets.map(sideBet),
    h("section.for-keyboards", h("h3", "Keys"), h("dl.keys", keys.map(key))),
    h("p", h("a", { href: link("guide") }, "How blackjack is played")),
  );
}
