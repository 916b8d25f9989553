// Playing cards, put together from the pieces in art/deck.svg. A card is [rank, suit], or null.

import { asset, h, svg } from "./dom.js";

const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

// Pips as [column, row] from the middle of the card. Those below it hang upside down.
const sides = (...rows) =>
  rows.flatMap((row) => [
    [-1, row],
    [1, row],
  ]);
const middle = (...rows) => rows.map((row) => [0, row]);
const PIPS = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-0.5)],
  8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  10: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};

export async function loadDeck() {
  const art = await (await fetch(asset("art/deck.svg"))).text();
  document.body.append(new DOMParser().parseFromString(art, "image/svg+xml").documentElement);
}

export const cardName = (card) =>
  card ? `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}` : "a face-down card";

const use = (id, transform, name) => svg("use", { href: `#${id}`, transform, class: name });

const bothWays = (draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];

function centre(rank, suit) {
  if (rank === "A") {
    const ring = svg("circle", { cx: 50, cy: 70, r: 27, class: "ring" });
    return [suit === "spades" && ring, use(suit, "translate(50 69) scale(2.1)")];
  }
  if (rank in RANKS) {
    const frame = svg("path", { d: "M29 7H92V82H71V133H8V58H29Z", class: "frame" });
    const sash = svg("path", { d: "M14 70H86", class: "sash" });
    return [frame, bothWays(() => use(`court-${rank}`)), sash];
  }
  const size = rank < 4 ? 1.2 : rank < 9 ? 0.95 : 0.86;
  return PIPS[rank].map(([column, row]) => {
    const place = `translate(${50 + 13 * column} ${70 + 44 * row})`;
    return use(suit, `${place} scale(${size} ${row > 0 ? -size : size})`);
  });
}

/** One side of a card. */
export function cardArt(card) {
  const box = { viewBox: "0 0 100 140", "aria-hidden": "true" };
  if (!card) return svg("svg", { ...box, class: "paper" }, use("back"));
  const [rank, suit] = [card[0], SUITS[card[1]]];
  const index = () => [
    use(`rank-${rank}`, "translate(15 9) scale(.94)", "rank"),
    use(suit, "translate(15 44) scale(.82)"),
  ];
  const face = svg("g", { class: "face" }, centre(rank, suit), bothWays(index));
  const largeIndex = svg(
    "g",
    { class: "large-index" },
    use(`rank-${rank}`, "translate(26 12) scale(1.95)", "rank"),
    use(suit, "translate(26 84) scale(1.9)"),
  );
  return svg("svg", { ...box, class: `paper ${suit}` }, face, largeIndex);
}

export const stillCard = (card) =>
  h("span.still-card", { role: "img", "aria-label": cardName(card) }, cardArt(card));
