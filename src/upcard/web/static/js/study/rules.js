// The chart in ten rules, each with its reason.

import { explain, getSlowly } from "../api.js";
import { h, show } from "../dom.js";
import { button, linkButton, problem, tableChooser } from "../forms.js";
import { go, link } from "../router.js";
import { readyRulesCard } from "./card.js";
import { studyPage, tables, working } from "./parts.js";

export async function rules(named) {
  const { listings, table } = await tables(named);
  const drill = linkButton("Drill them", link("train", table, "rules"), "gold");
  const { node, start } = rulesPanel(table, drill);
  const chooser = tableChooser(listings, table, (name) => go("rules", name));
  return { ...studyPage("chart", "Ten rules", table, chooser, node), start };
}

/** `start` fetches the rules. Any `actions` are offered with them. */
export function rulesPanel(table, ...actions) {
  const node = h("section.panel.stack.short-chart", working("Finding this table's rules…"));
  const wholeChart = linkButton("The whole chart", link("chart", table), "quiet");
  const line = (tag, { colour, text, reason }) =>
    h(tag, { "--colour": colour }, h("b", text), h("span", reason));

  const draw = async (found) => {
    const numbered = found.rules.map((rule) => line("li.rule", rule));
    const printing = button("Print a card", () => print(), "quiet");
    show(
      node,
      h("header", h("h2", found.heading), h("small", `${found.title}: ${found.made_for}`)),
      h("ol.stack", numbered),
      line("p.rule", found.otherwise),
      h("p", found.notes.join(" ")),
      h("p.cost", found.cost),
      h("div.choices", actions, printing, wholeChart),
    );
    await readyRulesCard(found, node);
  };
  const refused = (message) => show(node, problem(message), h("div.choices", wholeChart));
  const start = () =>
    getSlowly("study/rules", { table }).then(draw, (error) => explain(error, refused));
  return { node, start };
}
