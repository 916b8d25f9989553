// The lobby: every table with its rules and your cash, and the way to everything else.

import { explain, get, getSlowly } from "../api.js";
import { stillCard } from "../cards.js";
import { asset, h } from "../dom.js";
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
  const section = (title, items) =>
    h("section", null, h("h2", null, title), h("ul.tables", null, items));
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
    null,
    header(toStudy),
    is_newcomer && lessonOffer(),
    problems.map((problem) => h("p.problem", null, problem)),
    groups,
    study,
    h("footer", null, `Play money only. Your games are saved ${WHERE_SAVED}.`),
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
  for (const [name, edge] of Object.entries(edges)) showEdge(name, edge);
  const unsolved = listings.filter(({ name }) => !edges[name]);
  const start = () => solveEdges(unsolved, showEdge).catch((error) => explain(error, () => {}));
  return { node, onKey, start };
}

/** One at a time, once the lobby is drawn. Leaving the lobby stops it. */
async function solveEdges(listings, showEdge) {
  for (const { name } of listings) showEdge(name, await getSlowly("edge", { table: name }));
}

function header(toStudy) {
  const links = Object.entries(PAGES).map(([at, name]) => h("a", { href: link(at) }, name));
  links.splice(2, 0, h("button", { type: "button", onclick: toStudy }, "Study"));
  return h(
    "header",
    null,
    h("h1", null, h("img", { src: asset("art/icon.svg"), alt: "" }), "Upcard"),
    h(
      "button.button.quiet.player",
      { "aria-label": `Player: ${player.name}. Change`, onclick: playersDialog },
      icon("player"),
      h("bdi", null, player.name),
    ),
    h("nav", null, links),
  );
}

const lessonOffer = () =>
  h(
    "p.offer",
    null,
    h("span", null, h("b", null, "New to blackjack? "), h("span", null, "Learn in a few hands.")),
    h("a.button.gold", { href: LESSON, "aria-keyshortcuts": "L" }, "First lesson"),
  );

const casinoOffer = () =>
  h(
    "a.going",
    { href: link("casino") },
    h("h2", null, "Going to a casino?"),
    h(
      "p",
      null,
      "What to bring, ten rules to learn, the hand signals, and a journal for afterwards.",
    ),
    icon("back"),
  );

const studyLink = ([at, [title, blurb]]) =>
  h(
    "li",
    null,
    h("a.table.tool-card", { href: link(at) }, h("h3", null, title), h("p", null, blurb)),
  );

function listed(listing, place, previews) {
  const { name, title, blurb, screen, summary, shorthand, cash, played, in_round, group } = listing;
  const cards = [["A", "♠♦♣♥"[place % 4]], [...FACES[place % FACES.length]]];
  const isMachine = screen !== "casino";
  const picture = isMachine ? h("img", { src: previews[screen], alt: "" }) : cards.map(stillCard);
  const rounds = played ? `${played.toLocaleString("en-US")} played` : "";
  return h(
    "li",
    null,
    h(
      "a.table",
      { href: link("play", name), "data-table": name, class: isMachine && "machine" },
      h(`div.picture.of-${screen}`, { "aria-hidden": "true" }, picture),
      h("h3", null, title),
      h("p", null, blurb),
      h("p.summary", null, summary, shorthand && h("span", null, shorthand)),
      h("p.keeps", { title: "On average, from a player who follows the chart" }),
      h(
        "p.standing",
        null,
        h("b", null, cash?.text ?? "No money"),
        in_round ? h("span.open", null, "Round open") : h("span", null, rounds),
      ),
    ),
    group === "Your tables" && tool("rename", `Edit ${title}`, link("builder", name)),
  );
}

export async function guide() {
  const parts = await get("guide");
  const hand = (caption, ...cards) =>
    h("figure", null, h("div", null, cards.map(stillCard)), h("figcaption", null, caption));
  return sheet(
    "How to play",
    h(
      "div.examples",
      null,
      hand("Blackjack", ["A", "♠"], ["K", "♥"]),
      hand("Soft 17", ["A", "♦"], ["6", "♣"]),
      hand("24, bust", ["Q", "♣"], ["5", "♥"], ["9", "♠"]),
    ),
    h(
      "div.prose",
      null,
      parts.map(([title, text]) => [h("h2", null, title), h("p", null, text)]),
    ),
    h("div.choices", null, h("a.button.gold", { href: LESSON }, "Learn by playing")),
  );
}
