// Chips. They picture an amount; the figure beside them is what counts.

import { h } from "./dom.js";

const COLOURS = [
  [100_000, "#8a5a2b"],
  [25_000, "#177f8c"],
  [5000, "#b2477f"],
  [1000, "#b9770e"],
  [500, "#6a3fa5"],
  [100, "#20232b"],
  [25, "#17804a"],
  [5, "#c22a35"],
  [1, "#3a6fc4"],
];
const TALLEST = 6;

export function chip(dollars) {
  const [, colour] = COLOURS.find(([value]) => value <= dollars);
  const label = dollars < 1000 ? dollars : `${dollars / 1000}K`;
  return h("span.chip", { "--colour": colour, "aria-hidden": "true" }, h("b", null, label));
}

export function pile(cents) {
  let left = Math.ceil(cents / 100);
  const chips = [];
  while (left > 0 && chips.length < TALLEST) {
    const [value] = COLOURS.find(([value]) => value <= left);
    chips.push(chip(value));
    chips.at(-1).style.setProperty("--level", chips.length - 1);
    left -= value;
  }
  return h("span.pile", null, chips);
}
