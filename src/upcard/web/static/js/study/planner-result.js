// A finished plan: the answer in sentences, then each table's figures, bets and plots.

import { download, explain, post } from "../api.js";
import { h, show } from "../dom.js";
import { link } from "../router.js";
import { bankrollPlot, resultsPlot } from "./planner-plots.js";

export function planResult({ lead, setting, plans }, ticket) {
  const [first, ...rest] = lead;
  const answer = h(
    "section.panel.lead",
    null,
    h("p.upshot", null, first),
    rest.map((sentence) => h("p", null, sentence)),
    h("small", null, `${setting}. A figure after ± is one standard error.`),
  );
  const details = h("div.plan-details");
  const choose = (place) => show(details, planDetails(plans[place], { ticket, place }, plans));
  choose(0);
  if (plans.length === 1) return [answer, details];
  const radio = ({ title }, value) =>
    h(
      "label",
      null,
      h("input.unseen", { type: "radio", name: "plan", value, checked: !value }),
      title,
    );
  const onchange = ({ target }) => choose(Number(target.value));
  const choice = { role: "radiogroup", "aria-label": "The table shown below", onchange };
  return [answer, sideBySide(plans), h("div.segments", choice, plans.map(radio)), details];
}

function sideBySide(plans) {
  const labels = [...new Set(plans.flatMap(({ figures }) => figures.map(([label]) => label)))];
  const cell = (label) => (plan) => h("td", null, figure(new Map(plan.figures).get(label) ?? "–"));
  const row = (label) => h("tr", null, h("th", { scope: "row" }, label), plans.map(cell(label)));
  const heads = plans.map(({ title }) => h("th", { scope: "col" }, title));
  const differing = ({ title, differences }) =>
    differences.length > 0 && [
      h("h3", null, `How ${title} differs`),
      h(
        "ul.rules",
        null,
        differences.map((line) => h("li", null, line)),
      ),
    ];
  const table = h("table", null, h("tr", null, h("td"), heads), labels.map(row));
  return h(
    "section.panel.compared",
    null,
    h("h2", null, "Side by side, best first"),
    h("div.scroller", { tabindex: 0 }, table),
    plans.map(differing),
  );
}

function planDetails({ table, figures, bets, trip, may_adopt }, which, plans) {
  const pair = ([label, text]) => h("div", null, h("dt", null, label), h("dd", null, figure(text)));
  const panel = (title, ...content) => h("section.panel", null, h("h2", null, title), content);
  const betsTitle = may_adopt ? "Your bet at each count" : "The bets that need the least bankroll";
  return [
    bets.length > 0 && panel(betsTitle, h("dl.schedule", null, bets.map(pair))),
    plans.length === 1 && h("dl.figures", null, figures.map(pair)),
    trip && panel("Your money as the hours pass", bankrollPlot(trip)),
    trip && panel("How the trips end", resultsPlot(trip)),
    actions(table, which, may_adopt),
  ];
}

/** Its error is set smaller, and no minus sign is parted from its number. */
function figure(text) {
  const [value, error] = text.split(" ± ");
  const words = value.split(" ").map((word) => [h("span.whole", null, word), " "]);
  return [words, error && h("span.error", null, `± ${error}`)];
}

function actions(table, which, mayAdopt) {
  const status = h("p", { role: "status" });
  const tell = (kind) => (message) => show(status, h(`span.${kind}`, null, message));
  const adopt = () =>
    post("study/adopt", {}, which).then(tell("gain"), (error) => explain(error, tell("problem")));
  const button = (kind, label, onclick) =>
    h(`button.button${kind}`, { type: "button", onclick }, label);
  return [
    h(
      "div.choices",
      null,
      mayAdopt && button(".gold", "Hand it to the coach", adopt),
      button("", "Card as PDF", () => download("study/plan.pdf", which)),
      h("a.button.quiet", { href: link("play", table) }, "Play"),
      h("a.button.quiet", { href: link("train", table) }, "Drill"),
    ),
    status,
  ];
}
