// A player's record, on three pages: statistics, history, and luck or skill.

import { download, explain, get, getSlowly } from "../api.js";
import { each, h, say, show } from "../dom.js";
import { button, linkButton, problem, refusalInto, tableChooser } from "../forms.js";
import { bar, dialog, tabs } from "../frame.js";
import { Plot, ticks } from "../plots.js";
import { go, link } from "../router.js";

const TABS = { statistics: "Statistics", history: "History", review: "Luck or skill" };
const ALL_TABLES = { name: "", title: "All tables" };
const HABIT_COLUMNS = ["Hand", "You chose", "Right play", "Times", "Cost"];

const signOf = (amount) => (amount?.cents > 0 ? "gain" : amount?.cents < 0 ? "loss" : "even");

function page(tab, listings, table, ...content) {
  const pages = Object.entries(TABS).map(([at, label]) => [label, link(at, table), at === tab]);
  const chooser = tableChooser(listings, table, (name) => go(tab, name));
  const toTable = table && linkButton("Play here", link("play", table), "quiet");
  const head = h("div.sheet-head", tabs("Your record", pages), chooser);
  return { title: TABS[tab], node: [bar(TABS[tab], toTable), h("main.sheet", head, content)] };
}

export async function statistics(named) {
  const { listings } = await get("lobby");
  const mostPlayed = listings.reduce((one, other) => (other.played > one.played ? other : one));
  const table = named || mostPlayed.name;
  return page("statistics", listings, table, await figuresAt(table));
}

/** Over the table, so that looking is not leaving. */
export async function statisticsDialog(table) {
  const more = ["history", "review"].map((tab) => linkButton(TABS[tab], link(tab, table)));
  return dialog("Statistics", await figuresAt(table), h("div.choices", more));
}

async function figuresAt(table) {
  const { statistics: found, has_money } = await get("statistics", { table });
  const figures = found.figures.map(([label, value]) =>
    h("div", h("dt", label), h("dd", { "--letters": value.length }, value)),
  );
  const picture =
    found.plot.length > 1
      ? cashPlot(found.plot, found.plot_title, has_money)
      : h("p.nothing", "The graph starts with your first round.");
  return [h("section.panel", h("h2", found.plot_title), picture), h("dl.figures", figures)];
}

/** `points` are [round, value]. */
function cashPlot(points, title, hasMoney) {
  const rounds = points.map(([round]) => round);
  const values = points.map(([, value]) => value);
  const last = rounds.at(-1);
  const plot = new Plot(0, last, values);
  const floor = values.map(() => plot.levels[0]);
  const inWords = (value) => figure(value, hasMoney);
  return plot.draw({
    label: `${title}: from ${inWords(values[0])} to ${inWords(values.at(-1))}, at round ${last}.`,
    shapes: [
      plot.band("area", rounds, floor, values),
      plot.rule("start", values[0]),
      plot.line("trace", rounds, values),
    ],
    levelInWords: inWords,
    marks: ticks(0, last, last < 1e5 ? 4 : 2)
      .filter((round) => round <= last)
      .map((round) => [round, round ? figure(round) : "Round 0"]),
  });
}

function figure(value, hasMoney) {
  const size = Math.abs(value);
  const notation = size >= 1e15 ? "scientific" : size >= 1e8 ? "compact" : "standard";
  const money = hasMoney && { style: "currency", currency: "USD" };
  return value.toLocaleString("en-US", { ...money, notation, maximumSignificantDigits: 8 });
}

export async function history(table = "") {
  const [{ listings }, first] = await Promise.all([get("lobby"), get("history", { table })]);
  const titleOf = (line) => listings.find(({ name }) => name === line.table)?.title ?? line.table;
  const item = (line) => (line.kind === "round" ? pastRound : buyIn)(line, titleOf(line));
  const rounds = h("ol.rounds");
  let before;
  const add = (page) => {
    rounds.append(...page.lines.map(item));
    before = page.older;
    older.hidden = before === null;
  };
  const older = button("Older rounds", () => {
    const asked = before;
    get("history", { table, before }).then(
      (next) => asked === before && add(next),
      (error) => explain(error, (message) => older.replaceWith(problem(message))),
    );
  });
  add(first);
  const csv = button("Download CSV", () => download("history.csv", { table }));
  const content = first.lines.length
    ? [h("div.choices.end", csv), rounds, h("div.choices", older)]
    : h("p.nothing", "No rounds have been played here yet.");
  return page("history", [ALL_TABLES, ...listings], table, content);
}

function pastRound(line, title) {
  const { when, number, bet, own, dealer, others, moves, sides, outcomes, net } = line;
  const card = (text) => h(/[♥♦]/.test(text) ? "b.red" : "b", text);
  const hand = (cards) => h("span", cards.map(card));
  const held = ({ who, hands }) => h("div.held", h("small", who), hands.map(hand));
  return h(
    "li",
    h("div.when", `${title} #${number.toLocaleString("en-US")}`, h("small", when)),
    h("div", own.map(held)),
    held(dealer),
    h("div.made", bet && `Bet ${bet}`, each("small", [...moves, ...sides])),
    h(`div.net.${signOf(net)}`, net?.text, h("small", outcomes.flat().join(", "))),
    others.length > 0 && h("div.company", others.map(held)),
  );
}

const buyIn = ({ outcomes, net }, title) =>
  h("li.buy-in", h("div", `${title}: ${outcomes.flat().join()}`), h("div.net", net.text));

export async function review(table = "") {
  const { listings } = await get("lobby");
  const body = h("div", h("p.nothing.waiting", "Going through your rounds…"));
  const draw = (found) => {
    show(body, reviewed(found));
    say(found.verdict);
  };
  const start = () => getSlowly("review", { table }).then(draw, refusalInto(body));
  return { ...page("review", [ALL_TABLES, ...listings], table, body), start };
}

function reviewed({ rounds, parts: causes, result, verdict, habits }) {
  if (!rounds) return h("p.nothing", verdict);
  const parts = [...causes, result];
  const widest = Math.max(1, ...parts.map(({ amount }) => Math.abs(amount.cents)));
  const part = ({ label, amount, note }) =>
    h(
      `li.${signOf(amount)}`,
      { "--share": Math.abs(amount.cents) / widest },
      h("div", label, h("small", note)),
      h("div.gauge", h("i")),
      h("b", amount.text),
    );
  const habit = ({ spot, made, right, times, cost }) =>
    h("tr", each("td", [spot, made, right, times, cost.text]));
  const head = h("thead", h("tr", each("th", HABIT_COLUMNS)));
  const costliest = habits.length
    ? h("table.habits", head, h("tbody", habits.map(habit)))
    : h("p", "None: no move of yours has cost you anything.");
  return [
    h("section.panel", h("ul.parts", parts.map(part)), h("p.verdict", verdict)),
    h("section.panel", h("h2", "Your costliest habits"), costliest),
  ];
}
