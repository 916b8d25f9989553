// The lobby: every table with its rules and your cash, and the way to everything else.

import { Refusal, explain, get, post, profile } from "../api.js";
import { stillCard } from "../cards.js";
import { pile } from "../chips.js";
import { h } from "../dom.js";
import { closeDialog, dialog, icon, lineForm, sheet } from "../frame.js";
import { go, link, redraw } from "../router.js";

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
  const players = await get("profiles").catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    profile.name = null; // this browser remembers a player from other saved games
    return get("profiles");
  });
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
      h("h1", null, h("img", { src: "art/icon.svg", alt: "" }), "Upcard"),
      h(
        "button.button.quiet.player",
        {
          "aria-label": `Player: ${players.current}. Change`,
          onclick: () => choosePlayer(players),
        },
        icon("player"),
        h("span", null, players.current),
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

async function choosePlayer({ current, names }) {
  const status = h("p.problem", { role: "alert" });
  const add = (name) =>
    post("profiles", {}, { name }).then(
      (added) => closeDialog(added.name),
      (error) => explain(error, (message) => (status.textContent = message)),
    );
  const choice = (name) =>
    h(
      "button.button",
      { "aria-pressed": `${name === current}`, onclick: () => closeDialog(name) },
      name,
    );
  const chosen = await dialog(
    "Who is playing?",
    h("p", null, "Each player has their own cash, history and settings."),
    h("div.choices", null, names.map(choice)),
    lineForm("A new player's name", "Add", { placeholder: "A new player's name" }, add),
    status,
  );
  if (!chosen) return;
  profile.name = chosen;
  redraw();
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
