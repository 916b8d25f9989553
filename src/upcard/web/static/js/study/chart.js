// A table's chart. A cell that is chosen explains itself.

import { getSlowly } from "../api.js";
import { stillCard } from "../cards.js";
import { h, show } from "../dom.js";
import { button, linkButton, problem, refusalInto, tableChooser } from "../forms.js";
import { tool } from "../frame.js";
import { go, inputs, keepInputs, link } from "../router.js";
import { printCard, readyCard } from "./card.js";
import { chartGrid } from "./grid.js";
import { bars, edgeFigure, latest, studyPage, tables, working } from "./parts.js";

export async function chart(named) {
  const { listings, table } = await tables(named);
  const card = h("section.panel.whole-chart", working("Working out this table's chart…"));
  const about = h("aside.panel.stack.explained", { "aria-live": "polite" });
  const actions = h("div.choices");
  const printing = h("div", { "aria-live": "polite" });
  let chosen = inputs();

  const isAmong = (rows) => rows === chosen.rows || rows.split(",").includes(chosen.rows);
  const mark = () => {
    for (const square of card.querySelectorAll("button.square")) {
      const { rows, column } = square.dataset;
      square.setAttribute("aria-pressed", isAmong(rows) && column === chosen.column);
    }
    about.toggleAttribute("data-open", Boolean(chosen.rows));
  };
  const look = latest(
    async (isOutdated) => {
      if (!chosen.rows) return show(about, h("p.nothing", "Choose a cell to see why."));
      const found = await getSlowly("study/cell", { table, ...chosen });
      if (isOutdated()) return;
      const square = card.querySelector("[aria-pressed=true]");
      show(about, close(), explanation(found, square?.dataset.exception));
      square?.scrollIntoView({ block: "nearest" });
    },
    (message) => show(about, close(), problem(message)),
  );
  const choose = (rows, column) => {
    chosen = rows ? { rows, column } : {};
    keepInputs(chosen);
    mark();
    look();
  };
  const close = () => tool("close", "Close", () => choose());

  const printCountersCard = latest(
    async () => {
      show(printing, working("Finding the index plays for your count…"));
      const layout = await getSlowly("study/card", { table });
      show(printing);
      if (printing.isConnected) await printCard(layout);
    },
    (message) => show(printing, problem(message)),
  );

  const draw = ({ chart, edge, can_be_counted, has_short_chart }) => {
    const heading = h("div", h("h2", chart.title), h("small", chart.rules));
    show(card, h("header", heading, edgeFigure(edge)), chartGrid(chart, { choose }));
    show(
      actions,
      button("Print a card", () => printCard(chart), "quiet"),
      can_be_counted && button("Print with my count", printCountersCard, "quiet"),
      linkButton("Drill it", link("train", table), "quiet"),
      has_short_chart && linkButton("In ten rules", link("rules", table), "quiet"),
    );
    readyCard(chart, body);
    mark();
    look();
  };
  const chooser = tableChooser(listings, table, (name) => go("chart", name));
  const body = h("div.beside", h("div", card, actions, printing), about);
  return {
    ...studyPage("chart", "Strategy chart", table, chooser, body),
    start: () => getSlowly("study/chart", { table }).then(draw, refusalInto(card)),
  };
}

function explanation({ title, move, why, values, notes, hand, dealer }, exception) {
  const held = (cards) => h("span", cards.map(stillCard));
  return [
    h("div.matchup", held(hand), h("i", "against"), held(dealer)),
    h("h2", title),
    h("p.upshot", move),
    h("p", why),
    exception && h("p", exception),
    bars(values, { fromMiddle: true }),
    h("small", notes.join(" ")),
  ];
}
