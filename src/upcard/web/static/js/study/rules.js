// The chart in ten rules, each with its reason.

import { explain, getSlowly } from "../api.js";
import { h, show } from "../dom.js";
import { tableChooser } from "../frame.js";
import { go, link } from "../router.js";
import { readyRulesCard } from "./card.js";
import { problem, studyPage, tables, working } from "./parts.js";

export async function rules(named) {
  const { listings, table } = await tables(named);
  const drill = h("a.button.gold", { href: link("train", table, "rules") }, "Drill them");
  const { node, start } = rulesPanel(table, drill);
  const chooser = tableChooser(listings, table, (name) => go("rules", name));
  return { ...studyPage("chart", "Ten rules", table, chooser, node), start };
}

/** `start` fetches the rules. Any `actions` are offered with them. */
export function rulesPanel(table, ...actions) {
  const node = h("section.panel.short-chart", null, working("Finding this table's rules…"));
  const wholeChart = h("a.button.quiet", { href: link("chart", table) }, "The whole chart");
  const line = (tag, { colour, text, reason }) =>
    h(tag, { "--colour": colour }, h("b", null, text), h("span", null, reason));

  const draw = async (found) => {
    const print = () => window.print();
    show(
      node,
      h(
        "header",
        null,
        h("h2", null, found.heading),
        h("small", null, `${found.title}: ${found.made_for}`),
      ),
      h(
        "ol",
        null,
        found.rules.map((rule) => line("li.rule", rule)),
      ),
      line("p.rule", found.otherwise),
      h("p", null, found.notes.join(" ")),
      h("p.cost", null, found.cost),
      h(
        "div.choices",
        null,
        actions,
        h("button.button.quiet", { type: "button", onclick: print }, "Print a card"),
        wholeChart,
      ),
    );
    await readyRulesCard(found, node);
  };
  const refused = (message) => show(node, problem(message), h("div.choices", null, wholeChart));
  const start = () =>
    getSlowly("study/rules", { table }).then(draw, (error) => explain(error, refused));
  return { node, start };
}
