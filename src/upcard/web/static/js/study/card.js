// The card to print and carry. The server lays it out, as it does the one that `-o` draws.

import { h, useStyles } from "../dom.js";

const square = (tag, { code, colour, changed, indices }) =>
  h(
    `${tag}.cell`,
    { "--colour": colour, "data-changed": changed, "data-indexed": indices.length > 0 },
    code,
    indices.map((index) => h("b", null, index)),
  );

function block({ title, headings, lines }) {
  const heads = [title, ...headings].map((heading) => h("th", null, heading));
  const row = ({ label, squares }) =>
    h(
      "tr",
      null,
      h("td", null, label.replace("-", "–")),
      squares.map((each) => square("td", each)),
    );
  return h("table", null, h("tr", null, heads), lines.map(row));
}

const part = ({ title, blocks }) =>
  h("section", null, h("h3", null, title || "The dealer's card"), blocks.map(block));

const strip = ({ title, boxes }) => [
  h("h3", null, title),
  h(
    "ul.boxes",
    null,
    boxes.map(([heading, value]) => h("li", null, heading, h("b", null, value))),
  ),
];

/** From now on, and for as long as `home` holds it, the page prints as this card. */
async function putCard(home, attributes, title, subtitle, ...content) {
  await useStyles("css/card.css");
  const header = h("header", null, h("h2", null, title), subtitle);
  document.querySelector(".printed-card")?.remove();
  home.append(h("article.printed-card", attributes, header, content));
}

export function readyCard(layout, home = document.querySelector("main")) {
  const { title, subtitle, parts, legend, notes, strips } = layout;
  const key = legend.map((each) => h("li", null, square("span", each), each.meaning));
  return putCard(
    home,
    { "data-parts": parts.length },
    title,
    subtitle,
    h("div.grids", null, parts.map(part)),
    h("footer", null, h("ul", null, key), h("p", null, notes.join(" ")), strips.map(strip)),
  );
}

export function readyRulesCard({ title, heading, made_for, rules, otherwise, notes, cost }, home) {
  const line = ({ colour, text }, number) =>
    h("li.cell", { "--colour": colour }, h("strong", null, number), text);
  return putCard(
    home,
    { "data-parts": 1 },
    title,
    `${heading}: ${made_for}`,
    h(
      "ol",
      null,
      rules.map((rule, place) => line(rule, place + 1)),
      line(otherwise),
    ),
    h("footer", null, h("p", null, notes.join(" ")), h("p", null, cost)),
  );
}

export async function printCard(layout, home) {
  await readyCard(layout, home);
  print();
}
