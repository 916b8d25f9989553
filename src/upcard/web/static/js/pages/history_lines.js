// One line of the history: a whole round, or a buy-in.

import { h } from "../dom.js";

export const sign = (amount) => (amount?.cents > 0 ? "gain" : amount?.cents < 0 ? "loss" : "even");

const card = (text) => h(/[♥♦]/.test(text) ? "b.red" : "b", null, text);
const hand = (cards) => h("span", null, cards.split(" ").filter(Boolean).map(card));
const held = (who, hands) =>
  h("div.held", null, h("small", null, who), hands.split(" | ").map(hand));
const listed = (words) => words.replace(/ [|/]/g, ",");

export function round(line, title) {
  const { when, number, bet, player, dealer, moves, result, net, sides, others } = line;
  const spots = player.split(" / ");
  const own = spots.map((hands, at) => held(spots.length > 1 ? `Spot ${at + 1}` : "You", hands));
  const seats = others && others.split("; ").map((seat) => held(...seat.split(": ")));
  return h(
    "li",
    null,
    h("div.when", null, `${title} #${number.toLocaleString("en-US")}`, h("small", null, when)),
    h("div", null, own),
    held("Dealer", dealer),
    h(
      "div.made",
      null,
      bet && `Bet ${bet}`,
      [moves, sides].flatMap((text) => (text ? text.split("; ") : [])).map((line) => h("small", null, line)),
    ),
    h(`div.net.${sign(net)}`, null, net?.text, h("small", null, listed(result))),
    seats && h("div.company", null, seats),
  );
}

export const buyIn = ({ result, net }, title) =>
  h("li.buy-in", null, h("div", null, `${title}: ${result}`), h("div.net", null, net.text));
