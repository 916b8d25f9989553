// A finished plan: the answer in sentences, then each table's figures, bets and plots.

import { explain, get, post } from "../api.js";
import { each, h, show } from "../dom.js";
import { button, linkButton } from "../forms.js";
import { link } from "../router.js";
import { printCard } from "./card.js";
import { bankrollPlot, resultsPlot } from "./planner-plots.js";
import { leadPanel } from "./planner-work.js";

/** With no `ticket` the trips are still to come, and so is taking the plan along. */
export function planResult({ lead, method, side_by_side, plans }, ticket) {
  const answer = leadPanel(lead, h("small", method));
  const details = h("div.plan-details");
  const choose = (place) => {
    const { trip } = plans[place];
    show(
      details,
      ticket && actions(plans[place], { ticket, place }),
      trip && panel("Your money as the hours pass", bankrollPlot(trip)),
      trip && panel("How the trips end", resultsPlot(trip)),
    );
  };
  choose(0);
  if (plans.length === 1) {
    const [plan] = plans;
    return [
      answer,
      schedule(plan, "", ticket, 0),
      h("dl.figures", plan.figures.map(pair)),
      details,
    ];
  }
  const radio = ({ title }, value) =>
    h("label", h("input.unseen", { type: "radio", name: "plan", value, checked: !value }), title);
  const onchange = ({ target }) => choose(Number(target.value));
  const choice = { role: "radiogroup", "aria-label": "The table shown below", onchange };
  return [
    answer,
    plans.map((plan, place) => schedule(plan, ` ${plan.at_table}`, ticket, place)),
    sideBySide(plans, side_by_side),
    ticket && h("div.pills", choice, plans.map(radio)),
    details,
  ];
}

const panel = (title, ...content) => h("section.panel", h("h2", title), content);

const pair = ([label, text]) => h("div", h("dt", label), h("dd", figure(text)));

/** A counter's bets and index plays. */
function schedule({ bets, index_plays, may_adopt }, where, ticket, place) {
  if (!bets.length) return null;
  const title = may_adopt ? "Your bets" : "The bets that need the least bankroll";
  return panel(
    title + where,
    h("dl.schedule", bets.map(pair)),
    index_plays.length > 0 && indexPlays(index_plays, ticket, place),
  );
}

/** The plays are listed at once. Their worth is asked for when the list is first opened. */
function indexPlays(lines, ticket, place) {
  const note = h("p", { role: "status" });
  const plays = h("div", h("ul", each("li", lines)));
  const rank = async () => {
    show(note, "Working out what each is worth…");
    try {
      const ranked = await get("study/plan-plays", { ticket, place });
      show(note, "What each adds in 100 rounds, with these bets and no errors:");
      show(plays, h("dl", ranked.plays.map(pair)));
    } catch (error) {
      show(note);
      explain(error, (message) => show(note, message));
    }
  };
  const summary = h("summary", `${lines.length} index plays, each from its count up`);
  const details = h("details.index-plays", summary, note, plays);
  if (ticket) details.addEventListener("toggle", rank, { once: true });
  return details;
}

function sideBySide(plans, rows) {
  const row = ([label, ...cells]) =>
    h("tr", h("th", { scope: "row" }, label), each("td", cells.map(figure)));
  const heads = plans.map(({ title }) => h("th", { scope: "col" }, title));
  const differing = ({ title, differences }) =>
    differences.length > 0 && [
      h("h3", `How ${title} differs`),
      h("ul.rules", each("li", differences)),
    ];
  const table = h("table", h("tr", h("td"), heads), rows.map(row));
  return h(
    "section.panel.compared",
    h("h2", "Side by side, best first"),
    h("div.scroller", { tabindex: 0 }, table),
    plans.map(differing),
  );
}

/** A figure's error is set smaller, and no minus sign is parted from its number. */
function figure(text) {
  const [value, error] = text.split(" ± ");
  const words = value.split(" ").map((word) => [h("span.whole", word), " "]);
  return [words, error && h("span.error", `± ${error}`)];
}

function actions({ table, may_adopt }, which) {
  const status = h("p", { role: "status" });
  const tell = (kind) => (message) => show(status, h(`span.${kind}`, message));
  const refused = (error) => explain(error, tell("problem"));
  const adopt = () => post("study/adopt", {}, which).then(tell("gain"), refused);
  const cardHolder = h("div");
  const print = () =>
    get("study/plan-card", which).then((card) => printCard(card, cardHolder), refused);
  return [
    h(
      "div.choices",
      may_adopt && button("Hand it to the coach", adopt, "gold"),
      button("Print a card", print),
      linkButton("Play", link("play", table), "quiet"),
      linkButton("Drill", link("train", table), "quiet"),
    ),
    status,
    cardHolder,
  ];
}
