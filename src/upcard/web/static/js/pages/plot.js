// The bankroll, round by round. Lines stretch with the page, and labels keep their size.

import { h, svg } from "../dom.js";

/** About `count` round numbers that cover a range. */
export function ticks(low, high, count) {
  const rough = Math.max((high - low) / count, 1, Math.abs(high) * 1e-7);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough * 0.999);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, at) => (first + at) * step);
}

function figure(value, hasMoney) {
  const size = Math.abs(value);
  const notation = size >= 1e15 ? "scientific" : size >= 1e8 ? "compact" : "standard";
  const money = hasMoney && { style: "currency", currency: "USD" };
  return value.toLocaleString("en-US", { ...money, notation, maximumSignificantDigits: 8 });
}

/** `points` are [round, value]. */
export function plot(points, title, hasMoney) {
  const values = points.map(([, value]) => value);
  const [last, end] = points.at(-1);
  const levels = ticks(Math.min(...values), Math.max(...values), 4);
  const x = (round) => (100 * round) / last;
  const y = (value) => (100 * (levels.at(-1) - value)) / (levels.at(-1) - levels[0]);
  const line = `M${points.map(([round, value]) => `${x(round)} ${y(value)}`).join("L")}`;
  const rule = (value, name) => svg("path", { d: `M0 ${y(value)}H100`, class: name });
  const [from, to] = [values[0], end].map((value) => figure(value, hasMoney));
  const longest = Math.max(...levels.map((level) => figure(level, hasMoney).length));
  return h(
    "div.plot",
    {
      "--gutter": `${longest * 0.8 + 1}ch`,
      role: "img",
      "aria-label": `${title}: from ${from} to ${to}, at round ${last}.`,
    },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      levels.map((level) => rule(level, "level")),
      svg("path", { d: `${line}V100H0Z`, class: "area" }),
      rule(values[0], "start"),
      svg("path", { d: line, class: "trace" }),
    ),
    levels.map((level) => h("span.y", { "--at": `${y(level)}%` }, figure(level, hasMoney))),
    ticks(0, last, last < 1e5 ? 4 : 2)
      .filter((round) => round <= last)
      .map((round) => h("span.x", { "--at": `${x(round)}%` }, round ? figure(round) : "Round 0")),
  );
}
