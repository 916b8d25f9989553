// The tables of a real casino, with what each keeps. Choosing one leads on.

import { explain, getSlowly } from "../api.js";
import { h, show } from "../dom.js";
import { link } from "../router.js";

export function tablesPanel(chosen, tables) {
  const figures = new Map(tables.map(({ name }) => [name, h("p.kept")]));
  const showEdge = (name, edge) =>
    show(figures.get(name), edge && [h("b", null, edge.kept), "kept of each $100 bet"]);
  const card = ({ name, title, blurb, summary }) =>
    h(
      "a.panel.real-table",
      { href: link("casino", "bring", name), "data-table": name },
      h("h3", null, title),
      h("p", null, blurb),
      h("small", null, summary),
      figures.get(name),
    );
  const others = tables.filter(({ is_common }) => !is_common);
  const node = h(
    "div",
    null,
    h("h2", null, "Which table will you play?"),
    h("p", null, "Choose one to plan for. The less it keeps, the better for you."),
    tables.filter(({ is_common }) => is_common).map(card),
    h(
      "details",
      { open: !chosen.is_common },
      h("summary", null, "Other tables"),
      h("div", null, others.map(card)),
    ),
    h(
      "p",
      null,
      "Other rules, or a lower minimum? ",
      h("a", { href: link("builder", chosen.name) }, "Build that table"),
      ", and it is listed under Other tables.",
    ),
    h(
      "small",
      null,
      "What a table keeps is an average, from a player who follows its chart, just after a shuffle. Over a whole shoe it differs a little.",
    ),
  );
  for (const { name, edge } of tables) showEdge(name, edge);
  const solve = async () => {
    for (const { name, edge } of tables)
      if (!edge) showEdge(name, await getSlowly("edge", { table: name }));
  };
  return { node, start: () => solve().catch((error) => explain(error, () => {})) };
}
