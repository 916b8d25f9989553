// What lies round the cards: totals, chips, results, side bets, and each seat's ring.

import { cardName } from "../cards.js";
import { freeTokens, pile } from "../chips.js";
import { h } from "../dom.js";

export function placed(node, { x, y, width, height }) {
  const sides = Object.entries({ left: x, top: y, width, height });
  for (const [side, pixels] of sides) node.style[side] = `${Math.round(pixels)}px`;
  return node;
}

export function handName(spot, place) {
  const isYou = spot.name === "You";
  if (spot.hands.length === 1) return isYou ? "Your hand" : spot.name;
  return isYou ? `Hand ${place + 1}` : `${spot.name}, hand ${place + 1}`;
}

/** What is written under a hand. `box.look` says how much of it there is room for. */
export function caption(hand, who, box, { isOnly = false, isOthers = false } = {}) {
  const cards = hand.cards.map(cardName).join(", ") || "no cards";
  const isMarked = hand.active && !isOnly;
  const hasChips = !isOthers && (hand.stake || hand.free > 0) && (isOnly || !hand.verdict);
  const hasRoomForResult = !["brief", "silent"].includes(box.look);
  const named = { role: "group", "aria-label": who, "aria-current": isMarked && "true" };
  const node = h(
    `div.caption.${box.look}`,
    { ...named, "data-verdict": hand.verdict, class: isOthers && "others" },
    h("span.unseen", `${cards}.`),
    hand.words && total(hand, who, box.look, isOthers),
    hasChips && stake(hand),
    hand.result && h(hasRoomForResult ? "span.outcome" : "span.unseen", hand.result),
  );
  return placed(node, box);
}

function total({ total, words, words_over_result, brief_result }, who, look, isOthers) {
  const spoken = h("span.unseen", words);
  if (look === "silent") return spoken;
  if (look !== "brief" || who === "Dealer") {
    const said = h("span", words_over_result || words);
    return h("span.total", { "data-who": who, "data-total": total }, said);
  }
  const result = brief_result && !isOthers && h("span.result", ` ${brief_result}`);
  return [h("span.total", { "aria-hidden": "true" }, total, result), spoken];
}

function stake({ stake, free, verdict }) {
  const winnings = verdict === "win" && h("span.winnings", pile(stake));
  const figure = !verdict && stake && h("span.figure", stake.text);
  return h("span.stake", pile(stake), freeTokens(free), winnings, figure);
}

/** A spot's side bets and insurance. */
export function extras({ sides, insurance }, box) {
  const bets = [...sides, ...(insurance ? [{ title: "Insured", stake: insurance }] : [])];
  // Where room is short the name gives way, and the figure stays.
  const bet = ({ title, stake, verdict, result, line, net }) =>
    h(
      "span.extra",
      { "data-verdict": verdict, title: `${title}: ${result || stake.text}` },
      pile(stake),
      h("span.name", `${line || title} `),
      h("b", verdict === "push" ? result : (net ?? stake).text),
    );
  return bets.length > 0 && placed(h("div.extras", bets.map(bet)), box);
}

/** A seat's betting ring, with whatever chips are on it. */
export function ring(seat, spot, box) {
  const hands = spot?.hands ?? [];
  const chips = hands.map(({ stake, free }) => [pile(stake), freeTokens(free)]);
  let kind = "empty";
  if (spot) kind = spot.own ? "own" : "taken";
  const isInPlay = hands.some((hand) => hand.active);
  const attributes = { "aria-hidden": "true", "data-seat": seat, class: isInPlay && "in-play" };
  const inside = hands.some(({ stake, free }) => stake || free) ? chips : seat;
  return placed(h(`div.seat.${kind}`, attributes, h("span", inside)), box);
}
