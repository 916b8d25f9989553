// A plan's plots. Shapes stretch with the page, and labels keep their size.

import { h, svg } from "../dom.js";
import { ticks } from "../pages/plot.js";

const PATHS_DRAWN = 5;

export const dollars = (value, signDisplay = "auto") =>
  value.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    notation: Math.abs(value) >= 1e5 ? "compact" : "standard",
    maximumSignificantDigits: 6,
    signDisplay,
  });

export const scale = (from, to) => (value) => (100 * (value - from)) / (to - from || 1);

/** `levels` and `marks` are [place in per cent, words], down the side and along the foot. */
export function plot(label, shapes, levels, marks, key) {
  const longest = Math.max(...levels.map(([, words]) => words.length));
  const rules = levels.map(([at]) => svg("path", { d: `M0 ${at}H100`, class: "level" }));
  const words =
    (axis) =>
    ([at, text]) =>
      h(`span.${axis}`, { "--at": `${at}%` }, text);
  return [
    h(
      "div.plot",
      { "--gutter": `${longest * 0.8 + 1}ch`, role: "img", "aria-label": label },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, rules, shapes),
      levels.map(words("y")),
      marks.map(words("x")),
    ),
    h(
      "ul.plot-key",
      null,
      key.map(([name, text]) => h("li", null, h(`i.${name}`), text)),
    ),
  ];
}

export function bankrollPlot({ hours, bands, paths }) {
  const [lowest, low, middle, high, highest] = bands;
  const trips = paths.slice(0, PATHS_DRAWN);
  const all = [lowest, highest, ...trips].flat();
  const levels = ticks(Math.min(...all), Math.max(...all), 4);
  const [x, y] = [scale(0, hours.at(-1)), scale(levels.at(-1), levels[0])];
  const points = (values) => values.map((value, at) => `${x(hours[at])} ${y(value)}`);
  const line = (values, name) => svg("path", { d: `M${points(values).join("L")}`, class: name });
  const band = (under, over, name) =>
    svg("path", { d: `M${[...points(under), ...points(over).reverse()].join("L")}Z`, class: name });
  const [perHour, unit] = hours.at(-1) < 2 ? [60, "min"] : [1, "h"];
  const marks = ticks(0, hours.at(-1) * perHour, 4)
    .filter((time) => time <= hours.at(-1) * perHour * 1.01)
    .map((time) => [x(time / perHour), time ? `${time.toLocaleString("en-US")} ${unit}` : "Start"]);
  const [least, most] = [lowest, highest].map((values) => dollars(values.at(-1)));
  return plot(
    `At least nine trips in ten end with between ${least} and ${most}.`,
    [
      band(lowest, highest, "most"),
      band(low, high, "half"),
      svg("path", { d: `M0 ${y(middle[0])}H100`, class: "start" }),
      trips.map((trip) => line(trip, "one")),
      line(middle, "trace"),
    ],
    levels.map((level) => [y(level), dollars(level)]),
    marks,
    [
      ["trace", "The middle trip"],
      ["half", "The middle half"],
      ["most", "The middle 9 in 10"],
      ["one", "A few trips"],
    ],
  );
}

export function resultsPlot({ histogram }) {
  const [from, to] = [histogram[0][0], histogram.at(-1)[1]];
  const levels = ticks(0, 100 * Math.max(...histogram.map(([, , share]) => share)), 3);
  const [x, y] = [scale(from, to), scale(levels.at(-1), 0)];
  const column = ([left, right, share]) => {
    const [start, width] = [x(left), 0.88 * (x(right) - x(left))];
    const d = `M${start} 100V${y(100 * share)}h${width}V100Z`;
    return svg("path", { d, class: left + right > 0 ? "ahead" : "behind" });
  };
  const within = (count) => ticks(from, to, count).filter((value) => from <= value && value <= to);
  const marks = within(4).length > 1 ? within(4) : within(8);
  return plot(
    `The results of the trips run from ${dollars(from)} to ${dollars(to)}.`,
    histogram.map(column),
    levels.map((level) => [y(level), `${level}%`]),
    marks.map((value) => [x(value), dollars(value, "exceptZero")]),
    [
      ["behind", "Behind"],
      ["ahead", "Ahead"],
    ],
  );
}
