// A player's record, on three pages: statistics, history, and luck or skill.

import { download, explain, get, getSlowly } from "../api.js";
import { h, say, show } from "../dom.js";
import { bar, dialog, tableChooser } from "../frame.js";
import { go, link } from "../router.js";
import { buyIn, round, sign } from "./history_lines.js";
import { plot } from "./plot.js";

const TABS = { statistics: "Statistics", history: "History", review: "Luck or skill" };

function page(tab, listings, table, ...content) {
  const tabs = Object.entries(TABS).map(([name, label]) =>
    h("a", { href: link(name, table), "aria-current": name === tab && "page" }, label),
  );
  const chooser = tableChooser(listings, table, (name) => go(tab, name), {
    all: tab !== "statistics",
  });
  const toTable = table && h("a.button.quiet", { href: link("play", table) }, "Play here");
  const head = h("div.sheet-head", null, h("nav.tabs", null, tabs), chooser);
  return {
    title: TABS[tab],
    node: [bar(TABS[tab], toTable), h("main.sheet", null, head, content)],
  };
}

export async function statistics(named) {
  const { listings } = await get("lobby");
  const table =
    named || listings.reduce((one, other) => (other.played > one.played ? other : one)).name;
  return page("statistics", listings, table, await figuresAt(table));
}

/** Over the table, so that looking is not leaving. */
export async function statisticsDialog(table) {
  const more = ["history", "review"].map((tab) =>
    h("a.button", { href: link(tab, table) }, TABS[tab]),
  );
  return dialog("Statistics", await figuresAt(table), h("div.choices", null, more));
}

async function figuresAt(table) {
  const { statistics: found, has_money } = await get("statistics", { table });
  const figures = found.figures.map(([label, value]) =>
    h("div", null, h("dt", null, label), h("dd", { "--letters": value.length }, value)),
  );
  const picture =
    found.plot.length > 1
      ? plot(found.plot, found.plot_title, has_money)
      : h("p.nothing", null, "Play a round here, and the plot begins.");
  const panel = h("section.panel", null, h("h2", null, found.plot_title), picture);
  return [panel, h("dl.figures", null, figures)];
}

export async function history(table = "") {
  const [{ listings }, first] = await Promise.all([get("lobby"), get("history", { table })]);
  const titleOf = (table) => listings.find(({ name }) => name === table)?.title ?? table;
  const rounds = h("ol.rounds");
  const older = h("button.button", { type: "button" }, "Older rounds");
  let before;
  const add = (page) => {
    const entry = (line) => (line.kind === "round" ? round : buyIn)(line, titleOf(line.table));
    rounds.append(...page.lines.map(entry));
    before = page.older;
    older.hidden = before === null;
  };
  older.onclick = () => {
    const asked = before;
    get("history", { table, before }).then(
      (next) => asked === before && add(next),
      (error) => explain(error, (message) => older.replaceWith(h("p.problem", null, message))),
    );
  };
  add(first);
  const csv = h(
    "button.button",
    { onclick: () => download("history.csv", { table }) },
    "Download CSV",
  );
  const content = first.lines.length
    ? [h("div.choices.end", null, csv), rounds, h("div.choices", null, older)]
    : h("p.nothing", null, "No rounds have been played here yet.");
  return page("history", listings, table, content);
}

export async function review(table = "") {
  const { listings } = await get("lobby");
  const body = h("div", null, h("p.nothing", null, "Going through your rounds…"));
  const start = () =>
    getSlowly("review", { table }).then(
      (found) => {
        show(body, reviewed(found));
        say(found.verdict);
      },
      (error) => explain(error, (message) => show(body, h("p.problem", null, message))),
    );
  return { ...page("review", listings, table, body), start };
}

function reviewed({ rounds, parts: causes, result, verdict, habits }) {
  if (!rounds) return h("p.nothing", null, verdict);
  const parts = [...causes, result];
  const widest = Math.max(1, ...parts.map(({ amount }) => Math.abs(amount.cents)));
  const part = ({ label, amount, note }) =>
    h(
      `li.${sign(amount)}`,
      { "--share": Math.abs(amount.cents) / widest },
      h("div", null, label, h("small", null, note)),
      h("div.gauge", null, h("i")),
      h("b", null, amount.text),
    );
  const row = (cell, ...texts) =>
    h(
      "tr",
      null,
      texts.map((text) => h(cell, null, `${text}`)),
    );
  const costliest = h(
    "table.habits",
    null,
    h("thead", null, row("th", "Hand", "You chose", "Right play", "Times", "Cost")),
    h(
      "tbody",
      null,
      habits.map((it) => row("td", it.spot, it.made, it.right, it.times, it.cost.text)),
    ),
  );
  return [
    h("section.panel", null, h("ul.parts", null, parts.map(part)), h("p.verdict", null, verdict)),
    h(
      "section.panel",
      null,
      h("h2", null, "Your costliest habits"),
      habits.length ? costliest : h("p", null, "None: no move of yours has cost you anything."),
    ),
  ];
}
