// What stays on the table: the print, the shoe and the discard tray.

import { cardArt } from "../cards.js";
import { h, svg } from "../dom.js";

const arc = (y, half) =>
  `M${300 - half} ${y - half ** 2 / 1800}Q300 ${y + half ** 2 / 1800} ${300 + half} ${y - half ** 2 / 1800}`;

/** The table's rules, in arcs. */
export function print(lines) {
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
  return svg("svg", { class: "print", viewBox: "0 8 600 126", ...named }, drawn, lines[2] && band);
}

export class Shoe {
  #left = h("span.amount");
  #used = h("span.amount");
  shoe = h(
    "div.shoe",
    null,
    h("div.box", null, h("i.stock"), h("i.cut"), h("div.mouth", null, cardArt(null))),
    this.#left,
  );
  tray = h("div.tray", null, h("div.box", null, h("i.stock", null, cardArt(null))), this.#used);

  show(tray) {
    const { size, left, discarded, cut } = tray ?? { size: 1, left: 1, discarded: 0, cut: 0 };
    this.shoe.style.setProperty("--share", left / size);
    this.shoe.style.setProperty("--cut", (size - cut) / size);
    this.shoe.classList.toggle("has-cut", cut > 0 && left > size - cut);
    this.tray.style.setProperty("--share", discarded / size);
    this.tray.classList.toggle("empty", !discarded);
    this.#left.textContent = !tray
      ? "Endless"
      : tray.shuffle_next
        ? "Shuffle next"
        : `${left} left`;
    this.#used.textContent = tray ? `${discarded} played` : "";
  }
}
