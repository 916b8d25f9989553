// The lobby: every table with its rules and your cash, and the way to everything else.

import { explain, get, getSlowly } from "../api.js";
import { stillCard } from "../cards.js";
import { asset, each, h } from "../dom.js";
import { linkButton } from "../forms.js";
import { icon, sheet, tool } from "../frame.js";
import { player } from "../player.js";
import { go, link } from "../router.js";
import { isLocal } from "../transport.js";
import { playersDialog } from "./players.js";

const PAGES = {
  guide: "How to play",
  train: "Trainer",
  statistics: "Statistics",
  review: "Luck or skill",
  settings: "Settings",
};
const STUDY = {
  chart: ["The chart", "The best play for every hand, and why."],
  calculator: ["Hand calculator", "Pick the cards, and see what each move is worth."],
  sides: ["Side bets", "What each one pays, and what it costs."],
  planner: ["Trip planner", "Will my money last? What should I bet?"],
  builder: ["Table builder", "Tick a casino's rules, see the edge, and play there."],
};
const LESSON = link("train", "vegas", "lesson");
const WHERE_SAVED = isLocal ? "in this browser" : "on the computer that runs Upcard";
const FACES = ["K♥", "Q♠", "J♦", "K♣", "Q♥"];

export async function lobby() {
  const [{ listings, problems, edges, is_newcomer }, previews] = await Promise.all([
    get("lobby"),
    get("previews"),
  ]);
  const section = (title, items) => h("section", h("h2", title), h("ul.tables", items));
  const groups = [...new Set(listings.map(({ group }) => group))].map((title) =>
    section(
      title,
      listings.map((listing, place) => listing.group === title && listed(listing, place, previews)),
    ),
  );
  groups[0].classList.add("machines");
  groups.splice(1, 0, casinoOffer());
  const study = section("Study", Object.entries(STUDY).map(studyLink));
  const toStudy = () => study.querySelector("a").focus();
  const node = h(
    "main.lobby",
    header(toStudy),
    is_newcomer && lessonOffer(),
    each("p.problem", problems),
    groups,
    study,
    h("footer", `Play money only. Your games are saved ${WHERE_SAVED}.`),
  );
  const onKey = ({ key, repeat }) => {
    if (key === "?") go("guide");
    if (key === "l" && is_newcomer) location.hash = LESSON;
    if (key === "Enter" && !repeat) go("play", listings[0].name);
  };
  const showEdge = (name, edge) => {
    const table = [...node.querySelectorAll("a.table")].find((it) => it.dataset.table === name);
    const { cash } = listings.find((listing) => listing.name === name);
    const words = edge && (cash ? edge.keeps : `${edge.label} ${edge.figure}`);
    table.querySelector(".keeps").textContent = words ?? "";
  };
  return { node, onKey, start: () => showEdges(Object.entries(edges), showEdge) };
}

/** Shows the edges that are known, then has the rest solved one at a time, until the page is left. */
export async function showEdges(edges, showEdge) {
  for (const [table, edge] of edges) showEdge(table, edge);
  try {
    for (const [table, edge] of edges) {
      if (!edge) showEdge(table, await getSlowly("edge", { table }));
    }
  } catch (error) {
    explain(error, () => {}); // a table can be played without its figure
  }
}

function header(toStudy) {
  const links = Object.entries(PAGES).map(([at, name]) => h("a", { href: link(at) }, name));
  links.splice(2, 0, h("button", { type: "button", onclick: toStudy }, "Study"));
  return h(
    "header",
    h("h1", h("img", { src: asset("art/icon.svg"), alt: "" }), "Upcard"),
    h(
      "button.button.quiet.player",
      { "aria-label": `Player: ${player.name}. Change`, onclick: playersDialog },
      icon("player"),
      h("bdi", player.name),
    ),
    h("nav", links),
  );
}

const lessonOffer = () =>
  h(
    "p.offer",
    h("span", h("b", "New to blackjack? "), h("span", "Learn in a few hands.")),
    h("a.button.gold", { href: LESSON, "aria-keyshortcuts": "L" }, "First lesson"),
  );

const casinoOffer = () =>
  h(
    "a.panel.going",
    { href: link("casino") },
    h("h2", "Going to a casino?"),
    h("p", "What to bring, ten rules to learn, the hand signals, and a journal for afterwards."),
    icon("back"),
  );

const studyLink = ([at, [title, blurb]]) =>
  h("li", h("a.panel.table.tool-card", { href: link(at) }, h("h3", title), h("p", blurb)));

function listed(listing, place, previews) {
  const { name, title, blurb, screen, summary, shorthand, cash, played, in_round, group } = listing;
  const cards = [["A", "♠♦♣♥"[place % 4]], [...FACES[place % FACES.length]]];
  const isMachine = screen !== "casino";
  const picture = isMachine ? h("img", { src: previews[screen], alt: "" }) : cards.map(stillCard);
  const rounds = played ? `${played.toLocaleString("en-US")} played` : "";
  return h(
    "li",
    h(
      "a.panel.table",
      { href: link("play", name), "data-table": name, class: isMachine && "machine" },
      h(`div.picture.of-${screen}`, { "aria-hidden": "true" }, picture),
      h("h3", title),
      h("p", blurb),
      h("p.summary", summary, shorthand && h("span", shorthand)),
      h("p.keeps", { title: "On average, from a player who follows the chart" }),
      h(
        "p.standing",
        h("b", cash?.text ?? "No money"),
        in_round ? h("span.open", "Round open") : h("span", rounds),
      ),
    ),
    group === "Your tables" && tool("rename", `Edit ${title}`, link("builder", name)),
  );
}

export async function guide() {
  const parts = await get("guide");
  const hand = (caption, ...cards) =>
    h("figure", h("div", cards.map(stillCard)), h("figcaption", caption));
  return sheet(
    "How to play",
    h(
      "div.examples",
      hand("Blackjack", ["A", "♠"], ["K", "♥"]),
      hand("Soft 17", ["A", "♦"], ["6", "♣"]),
      hand("24, bust", ["Q", "♣"], ["5", "♥"], ["9", "♠"]),
    ),
    h(
      "div.prose",
      parts.map(([title, text]) => [h("h2", title), h("p", text)]),
    ),
    h("div.choices", linkButton("Learn by playing", LESSON, "gold")),
  );
}
