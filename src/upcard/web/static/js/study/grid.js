// A strategy chart, as coloured squares. The game says what goes in each.

import { each, h } from "../dom.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const paint = (tag, { code, colour, changed }, attributes) =>
  h(`${tag}.square${changed ? ".marked" : ""}`, { "--colour": colour, ...attributes }, code);

/** With `choose`, the cells are buttons. Those that are `ringed` stand out. */
export function chartGrid({ parts, legend, notes, ringed = [] }, { choose } = {}) {
  const cell = (block, { label, rows }, square, column) => {
    const differs = (row) => ringed.includes(`${row} v ${column}`);
    const attributes = {
      "aria-label": `${block} ${label} against ${column}: ${square.said}`,
      "data-rows": rows.join(),
      "data-column": column,
      "data-exception": square.exception || null,
      "data-differs": rows.some(differs),
    };
    const pressable = { type: "button", tabindex: -1, onclick: () => choose(rows.join(), column) };
    const drawn = choose
      ? paint("button", square, { ...attributes, ...pressable })
      : paint("span", square, { ...attributes, role: "img" });
    return h("td", drawn);
  };
  const block = ({ title, columns, headings, lines }) => {
    const row = (line) =>
      h(
        "tr",
        h("th", { scope: "row" }, line.label.replace("-", "–")),
        line.squares.map((square, at) => cell(title, line, square, columns[at])),
      );
    const heads = each("th", headings, { scope: "col" });
    const table = h("table", h("tr", h("td"), heads), lines.map(row));
    table.querySelector("button")?.setAttribute("tabindex", 0);
    const isWide = columns.length > 12;
    return h(
      `section.block${isWide ? ".many-columns" : ""}`,
      { "--columns": columns.length },
      h("h3", title, isWide && h("small.more", { "aria-hidden": "true" }, "more →")),
      h("div.scroller", { onkeydown: step, tabindex: isWide && !choose && 0 }, table),
    );
  };
  const part = ({ title, blocks }) => [title && h("h2", title), h("div.blocks", blocks.map(block))];
  const key = legend.map((square) => h("li", paint("span", square), square.meaning));
  return h(
    "div.stack.strategy",
    parts.map(part),
    h("ul.chart-key", key),
    h("small", notes.join(" ")),
  );
}

/** An arrow key chooses the next cell that way. */
function step(event) {
  const from = event.target.closest("td");
  if (!from || !(event.key in STEPS)) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const row = from.closest("table").rows[from.parentNode.rowIndex + down];
  const next = row?.cells[from.cellIndex + across]?.querySelector("button");
  if (!next) return;
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
  next.click();
}
