// The card to print and carry. The game lays it out, as it does for `upcard chart -o`.

import { each, h, useStyles } from "../dom.js";

// In a narrow cell the count goes under its "S≥", and is never parted from its sign.
const index = (text) => h("b", each("span", [text.slice(0, 2), text.slice(2)]));

const square = (tag, { code, colour, changed, indices }) =>
  h(
    `${tag}.cell`,
    { "--colour": colour, "data-changed": changed, "data-indexed": indices.length > 0 },
    code,
    indices.map(index),
  );

function block({ title, headings, lines }) {
  const cell = (content) => square("td", content);
  const row = ({ label, squares }) => h("tr", h("td", label.replace("-", "–")), squares.map(cell));
  return h("table", h("tr", each("th", [title, ...headings])), lines.map(row));
}

const part = ({ title, blocks }) =>
  h("section", h("h3", title || "The dealer's card"), blocks.map(block));

const box = ([heading, value]) => h("li", heading, h("b", value));
const strip = ({ title, boxes }) => [h("h3", title), h("ul.boxes", boxes.map(box))];

/** From now on, and for as long as `home` holds it, the page prints as this card. */
async function putCard(home, attributes, title, subtitle, ...content) {
  await useStyles("card");
  const header = h("header", h("h2", title), subtitle);
  document.querySelector(".printed-card")?.remove();
  home.append(h("article.printed-card", attributes, header, content));
}

export function readyCard(layout, home = document.querySelector("main")) {
  const { title, subtitle, parts, legend, notes, strips } = layout;
  const key = legend.map((sample) => h("li", square("span", sample), sample.meaning));
  return putCard(
    home,
    { "data-parts": parts.length },
    title,
    subtitle,
    h("div.grids", parts.map(part)),
    h("footer", h("ul", key), h("p", notes.join(" ")), strips.map(strip)),
  );
}

export function readyRulesCard({ title, heading, made_for, rules, otherwise, notes, cost }, home) {
  const line = ({ colour, text }, number) =>
    h("li.cell", { "--colour": colour }, h("strong", number), text);
  const numbered = rules.map((rule, place) => line(rule, place + 1));
  const content = [
    h("ol", numbered, line(otherwise)),
    h("footer", each("p", [notes.join(" "), cost])),
  ];
  return putCard(home, { "data-parts": 1 }, title, `${heading}: ${made_for}`, content);
}

export async function printCard(layout, home) {
  await readyCard(layout, home);
  print();
}
