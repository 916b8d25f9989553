// The lobby: every table with its rules and your cash, and the way to everything else.

import { get } from "../api.js";
import { stillCard } from "../cards.js";
import { pile } from "../chips.js";
import { asset, h } from "../dom.js";
import { icon, sheet } from "../frame.js";
import { player } from "../player.js";
import { go, link } from "../router.js";
import { playersDialog } from "./players.js";

const PAGES = {
  guide: "How to play",
  train: "Trainer",
  statistics: "Statistics",
  review: "Luck or skill",
  settings: "Settings",
};
const FACES = ["K♥", "Q♠", "J♦", "10♣", "Q♥"];
const PILES = [2000, 7500, 1500, 30_000, 150_000];

export async function lobby() {
  const [{ listings, problems }, previews] = await Promise.all([get("lobby"), get("previews")]);
  const section = (title, isVintage) => {
    const shown = listings.filter(({ screen }) => (screen !== "casino") === isVintage);
    const tables = shown.map((listing, place) => listed(listing, place, previews));
    return h("section", null, h("h2", null, title), h("ul.tables", null, tables));
  };
  const node = h(
    "main.lobby",
    null,
    h(
      "header",
      null,
      h("h1", null, h("img", { src: asset("art/icon.svg"), alt: "" }), "Upcard"),
      h(
        "button.button.quiet.player",
        {
          "aria-label": `Player: ${player.name}. Change`,
          onclick: playersDialog,
        },
        icon("player"),
        h("span", null, player.name),
      ),
      h(
        "nav",
        null,
        Object.entries(PAGES).map(([at, name]) => h("a", { href: link(at) }, name)),
      ),
    ),
    problems.map((problem) => h("p.problem", null, problem)),
    section("Casino tables", false),
    section("Vintage machines", true),
    h("footer", null, "Play money only. Your games are saved on the computer that runs Upcard."),
  );
  const onKey = ({ key, repeat }) => {
    if (key === "?") go("guide");
    if (key === "Enter" && !repeat) go("play", listings[0].name);
  };
  return { node, onKey };
}

function listed({ name, title, blurb, screen, summary, cash, played, in_round }, place, previews) {
  const face = FACES[place % FACES.length];
  const cards = [
    ["A", "♠♦♣♥"[place % 4]],
    [face.slice(0, -1), face.at(-1)],
  ];
  const picture =
    screen === "casino"
      ? [cards.map(stillCard), pile(PILES[place % PILES.length])]
      : h("img", { src: previews[screen], alt: "" });
  const rounds = played ? `${played.toLocaleString("en-US")} played` : "";
  return h(
    "li",
    null,
    h(
      "a.table",
      { href: link("play", name), "data-table": name },
      h(`div.picture.of-${screen}`, { "aria-hidden": "true" }, picture),
      h("h3", null, title),
      h("p", null, blurb),
      h("p.summary", null, summary),
      h(
        "p.standing",
        null,
        h("b", null, cash?.text ?? "No money"),
        in_round ? h("span.open", null, "Round open") : h("span", null, rounds),
      ),
    ),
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
    h("div.choices", null, h("a.button.gold", { href: link("train") }, "Learn by playing")),
  );
}
