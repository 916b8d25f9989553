// Plots. Their shapes stretch with the page, and their labels keep their size.

import { h, svg } from "./dom.js";

/** About `count` round numbers that cover a range. */
export function ticks(low, high, count) {
  const rough = Math.max((high - low) / count, 1, Math.abs(high) * 1e-7);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough * 0.999);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, at) => (first + at) * step);
}

export const dollars = (value, signDisplay = "auto") =>
  value.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    notation: Math.abs(value) >= 1e5 ? "compact" : "standard",
    maximumSignificantDigits: 6,
    signDisplay,
  });

const inPerCent = (from, to) => (value) => (100 * (value - from)) / (to - from || 1);

/** Each shape has a `name`, which is its class in the stylesheet. */
export class Plot {
  /** It runs from `left` to `right`, and up through about `count` levels that cover `values`. */
  constructor(left, right, values, count = 4) {
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    this.levels = ticks(low, high, count);
    this.x = inPerCent(left, right);
    this.y = inPerCent(this.levels.at(-1), this.levels[0]);
  }

  line(name, xs, ys) {
    return svg("path", { class: name, d: `M${this.#points(xs, ys).join("L")}` });
  }

  band(name, xs, under, over) {
    const outline = [...this.#points(xs, under), ...this.#points(xs, over).reverse()];
    return svg("path", { class: name, d: `M${outline.join("L")}Z` });
  }

  /** A line right across, at one value. */
  rule(name, value) {
    return svg("path", { class: name, d: `M0 ${this.y(value)}H100` });
  }

  /** `marks` along the foot are [value, words], and the lines of the `key` are [name, words]. */
  draw({ label, shapes, levelInWords, marks, key }) {
    const { levels, x, y } = this;
    const longest = Math.max(...levels.map((level) => levelInWords(level).length));
    const rules = levels.map((level) => this.rule("level", level));
    const picture = h(
      "div.plot",
      { "--gutter": `${longest * 0.8 + 1}ch`, role: "img", "aria-label": label },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, rules, shapes),
      levels.map((level) => h("span.y", { "--at": `${y(level)}%` }, levelInWords(level))),
      marks.map(([value, words]) => h("span.x", { "--at": `${x(value)}%` }, words)),
    );
    const meaning = ([name, words]) => h("li", h(`i.${name}`), words);
    return [picture, key && h("ul.plot-key", key.map(meaning))];
  }

  #points(xs, ys) {
    return ys.map((value, at) => `${this.x(xs[at])} ${this.y(value)}`);
  }
}
