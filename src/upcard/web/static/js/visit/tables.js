// The tables of a real casino, with what each keeps. Choosing one leads on.

import { h, show } from "../dom.js";
import { showEdges } from "../pages/lobby.js";
import { link } from "../router.js";

export function tablesPanel(chosen, tables) {
  const figures = new Map(tables.map(({ name }) => [name, h("p.kept")]));
  const showEdge = (name, edge) =>
    show(figures.get(name), edge && [h("b", edge.kept), "kept of each $100 bet"]);
  const card = ({ name, title, blurb, summary }) =>
    h(
      "a.panel.real-table",
      { href: link("casino", "bring", name), "data-table": name },
      h("h3", title),
      h("p", blurb),
      h("small", summary),
      figures.get(name),
    );
  const others = tables.filter(({ is_common }) => !is_common);
  const node = h(
    "div.stack",
    h("h2", "Which table will you play?"),
    h("p", "Choose one to plan for. The less it keeps, the better for you."),
    tables.filter(({ is_common }) => is_common).map(card),
    h(
      "details",
      { open: !chosen.is_common },
      h("summary", "Other tables"),
      h("div.stack", others.map(card)),
    ),
    h(
      "p",
      "Other rules, or a lower minimum? ",
      h("a", { href: link("builder", chosen.name) }, "Build that table"),
      ", and it is listed under Other tables.",
    ),
    h(
      "small",
      "What a table keeps is an average, from a player who follows its chart, just after a shuffle. Over a whole shoe it differs a little.",
    ),
  );
  const edges = tables.map(({ name, edge }) => [name, edge]);
  return { node, start: () => showEdges(edges, showEdge) };
}
