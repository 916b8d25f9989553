// What stays on the table: the print, the shoe and the discard tray.

import { cardArt } from "../cards.js";
import { each, h, svg } from "../dom.js";

/** A curve across the felt that is lowest, at `y`, in the middle. `half` is half of its width. */
function arc(y, half) {
  const rise = half ** 2 / 1800;
  return `M${300 - half} ${y - rise}Q300 ${y + rise} ${300 + half} ${y - rise}`;
}

/** The table's rules, in arcs, and its bonuses in small print. */
export function print(lines, smallPrint = []) {
  const rows = [50, 82, 119];
  const drawn = lines.map((line, at) => [
    svg("path", { id: `arc${at}`, d: arc(rows[at], 290), fill: "none" }),
    svg(
      "text",
      { class: `line${at}` },
      svg("textPath", { href: `#arc${at}`, startOffset: "50%" }, line),
    ),
  ]);
  const band = [rows[2] - 22, rows[2] + 10].map((y) =>
    svg("path", { d: arc(y, 280), class: "band" }),
  );
  const named = { role: "img", "aria-label": lines.join(". ") };
  const viewBox = `0 8 600 ${lines[2] ? 126 : 92}`;
  return [
    svg("svg", { class: "print", viewBox, ...named }, drawn, lines[2] && band),
    smallPrint.length > 0 && h("ul.small-print", each("li", smallPrint)),
  ];
}

export class Shoe {
  #left = h("span.amount");
  #used = h("span.amount");
  shoe = h(
    "div.shoe",
    h("div.box", h("i.stock"), h("i.cut"), h("div.mouth", cardArt(null))),
    this.#left,
  );
  tray = h("div.tray", h("div.box", h("i.stock", cardArt(null))), this.#used);

  /** With infinite decks there is no tray. */
  show(tray) {
    const { remaining = 1, dealt = 0, cut_at = 0 } = tray ?? {};
    this.shoe.style.setProperty("--share", remaining);
    this.shoe.style.setProperty("--cut", cut_at);
    this.shoe.classList.toggle("has-cut", cut_at > 0);
    this.tray.style.setProperty("--share", dealt);
    this.tray.classList.toggle("empty", !dealt);
    this.#left.textContent = tray?.left_text ?? "Endless";
    this.#used.textContent = tray?.discarded_text ?? "";
  }
}
