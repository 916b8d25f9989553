// The pictures of the lesson at a real table, seen from above. The player sits at the bottom.

import { cardArt } from "../cards.js";
import { svg } from "../dom.js";

const group = (name, ...parts) => svg("g", { class: name }, parts);
const placed = (x, y, turn, ...parts) =>
  svg("g", { transform: `translate(${x} ${y}) rotate(${turn})` }, parts);
const path = (name, d) => svg("path", { class: name, d });
const words = (name, x, y, text) => svg("text", { class: name, x, y }, text);
const box = (name, x, y, width, height, rx) =>
  svg("rect", { class: name, x, y, width, height, rx });

// A right hand, palm down, about the middle of its back. Each finger is a thick line.
const CURLED = ["M-16 -8V-22", "M-4.500 -8V-25", "M7 -8V-23", "M17.500 -4V-17"];
const THUMB_IN = "M-13 18L-26 2L-26 -12";
const POSES = {
  flat: {
    fingers: ["M-16 -8L-19 -54", "M-4.500 -8V-60", "M7 -8L10 -55", "M17.500 -4L23 -41"],
    thumb: "M-13 18L-30 2L-39 -14",
  },
  pointing: { fingers: ["M-16 -8V-58", ...CURLED.slice(1)], thumb: THUMB_IN },
  two: { fingers: ["M-15 -8L-29 -54", "M-4.500 -8L5 -59", ...CURLED.slice(2)], thumb: THUMB_IN },
  holding: { fingers: ["M-16 -8L-20 -36", ...CURLED.slice(1)], thumb: "M-13 18L-27 0L-27 -27" },
};

const finger = (d) => [path("finger edge", d), path("finger", d)];

/** What is `held` goes between the fingers and the thumb. */
function hand(pose, held) {
  const { fingers, thumb } = POSES[pose];
  const outline = "M-22 -10V12Q-22 24 -16 34V60H17V34Q24 22 23.500 8V-8";
  return group(
    "real-hand",
    fingers.toReversed().map(finger),
    held,
    path("skin edge", outline),
    finger(thumb),
    path("skin", "M-21 -11V12Q-23 24 -15 34V60H16V34Q23 22 22.500 8V-9Z"),
    box("sleeve", -22, 50, 45, 170, 4),
  );
}

/** A card such as "K♠" about its middle. With none, it lies face down. */
function card(x, y, turn, name) {
  const art = cardArt(name && [name.slice(0, -1), name.at(-1)]);
  art.setAttribute("width", 100);
  art.setAttribute("height", 140);
  const size = { transform: "scale(.42) translate(-50 -70)" };
  return placed(x, y, turn, svg("g", size, box("card-stock", 0, 0, 100, 140, 7), art));
}

const pair = (x, y, first, second) => [card(x - 15, y, -4, first), card(x + 15, y + 1, 4, second)];
const fan = (first, second) => [card(-42, -52, -18, first), card(-19, -55, 6, second)];
const circle = (x, y) => svg("circle", { class: "betting-circle", cx: x, cy: y, r: 23 });

const chip = (x, y) =>
  placed(
    x,
    y,
    0,
    svg("circle", { class: "real-chip", r: 14 }),
    svg("circle", { class: "chip-rim", r: 11.7, pathLength: 12 }),
  );
const stack = (x, y) => [chip(x, y + 3), chip(x, y), chip(x, y - 3)];
const bet = (x, y) => [circle(x, y), stack(x, y)];
const twoBets = (x, y) => [bet(x, y), stack(x + 31, y)];

const arrow = (x, y, turn, length) =>
  placed(x, y, turn, path("motion", `M0 0H${length}m-7 -6l7 6l-7 6`));

const banknote = (x, y, turn) =>
  placed(
    x,
    y,
    turn,
    box("banknote", -48, -21, 96, 42, 2),
    box("banknote-print", -43, -16, 86, 32, 4),
    words("banknote-value", 0, 7, "$100"),
  );

const felt = (x, label, pays) =>
  placed(
    x,
    22,
    0,
    path("small-table", "M-75 20H75V72A75 78 0 0 1 -75 72Z"),
    words("label", 0, 10, label),
    words("printed", 0, 46, "BLACKJACK PAYS"),
    words("printed large", 0, 76, pays),
    words("printed small", 0, 96, "Insurance pays 2 to 1"),
    [-32, 0, 32].map((cx) =>
      svg("circle", { class: "betting-circle", cx, cy: cx ? 117 : 127, r: 10 }),
    ),
  );

const PICTURES = {
  "two-felts": () => [felt(80, "Table A", "6 TO 5"), felt(240, "Table B", "3 TO 2")],
  sign: () => [
    words("printed", 160, 118, "INSURANCE PAYS 2 TO 1"),
    path("betting-circle", "M40 120Q160 146 280 120"),
    [90, 160, 230].map((x) => circle(x, x === 160 ? 170 : 163)),
    box("placard", 150, 14, 156, 68, 6),
    words("label", 228, 44, "$25 – $2,000"),
    words("placard-print", 228, 66, "Blackjack pays 6:5"),
  ],
  circle: () => [
    words("printed", 160, 52, "BLACKJACK PAYS 3 TO 2"),
    path("betting-circle", "M40 58Q160 84 280 58"),
    [85, 160, 235].map((x) => circle(x, x === 160 ? 128 : 118)),
  ],
  cash: () => [circle(90, 112), banknote(200, 84, -8), banknote(212, 116, 4)],
  "face-up": () => [pair(160, 62, "K♠", "9♥"), bet(160, 135)],
  tap: () => [
    pair(110, 42, "7♣", "5♥"),
    bet(110, 104),
    group(
      "ripples",
      [10, 19].map((r) => svg("circle", { class: "motion", cx: 148, cy: 141, r })),
    ),
    group("tapping", placed(208, 150, -66, hand("pointing"))),
  ],
  wave: () => [
    pair(94, 42, "K♠", "9♥"),
    bet(94, 104),
    arrow(198, 44, 180, 48),
    arrow(198, 44, 0, 48),
    group("waving", placed(204, 128, -6, hand("flat"))),
  ],
  "one-finger": () => [
    pair(105, 50, "6♦", "5♠"),
    twoBets(100, 118),
    placed(232, 126, -12, hand("pointing")),
  ],
  "two-fingers": () => [
    pair(105, 50, "8♦", "8♠"),
    twoBets(100, 118),
    placed(232, 126, -6, hand("two")),
  ],
  line: () => [
    pair(110, 42, "K♦", "6♠"),
    bet(110, 104),
    arrow(60, 142, 0, 96),
    group("drawing", placed(226, 151, -66, hand("pointing"))),
  ],
  holding: () => [bet(85, 70), placed(215, 130, -6, hand("holding", fan("7♣", "5♥")))],
  scrape: () => [
    bet(84, 60),
    [138, 266].map((x) => arrow(x, 60, 90, 70)),
    path("scratches", "M172 10V32M188 6V28M204 6V28M220 10V32"),
    group("scraping", placed(226, 126, 6, hand("holding", fan("7♣", "5♥")))),
  ],
  tuck: () => [
    circle(140, 56),
    group("tucking", card(138, 84, -12), card(152, 86, -20), placed(198, 146, -32, hand("flat"))),
    stack(140, 56),
    arrow(104, 150, -102, 50),
  ],
  "turn-over": () => [pair(160, 62, "6♦", "5♠"), twoBets(150, 135)],
  blackjack: () => [
    words("label", 100, 54, "Dealer"),
    pair(190, 48, null, "A♦"),
    words("label", 100, 144, "You"),
    pair(190, 138, "A♠", "K♥"),
  ],
};

// Most pictures need only the middle of the felt, and so are shown larger on a narrow screen.
const WIDE = new Set(["two-felts", "sign", "circle"]);

export function lessonPicture({ name, words }) {
  const viewBox = WIDE.has(name) ? "-8 0 336 200" : "40 0 240 200";
  const attributes = { class: "lesson-picture", viewBox, role: "img", "aria-label": words };
  return svg("svg", attributes, PICTURES[name]());
}
