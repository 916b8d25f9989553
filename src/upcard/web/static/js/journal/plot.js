// The running result against the expected one, in a band of two standard deviations.

import { svg } from "../dom.js";
import { ticks } from "../pages/plot.js";
import { dollars, plot, scale } from "../study/planner-plots.js";

/** Each of the `points` is [hours, result, expected, sd], added up so far. */
export function journalPlot(points) {
  const hours = points.map(([at]) => at);
  const results = points.map(([, result]) => result);
  const [low, expected, high] = [-2, 0, 2].map((away) =>
    points.map(([, , mean, sd]) => mean + away * sd),
  );
  const extremes = (pick, band) => [...results, ...band].reduce((a, b) => pick(a, b));
  const levels = ticks(extremes(Math.min, low), extremes(Math.max, high), 4);
  const [x, y] = [scale(0, hours.at(-1)), scale(levels.at(-1), levels[0])];
  const places = (values) => values.map((value, at) => `${x(hours[at])} ${y(value)}`);
  const line = (values, name) => svg("path", { d: `M${places(values).join("L")}`, class: name });
  const outline = [...places(low), ...places(high).reverse()].join("L");
  return plot(
    `Your running result ends at ${dollars(results.at(-1))}.`,
    [
      svg("path", { d: `M${outline}Z`, class: "band" }),
      line(expected, "mean"),
      line(results, "trace"),
    ],
    levels.map((level) => [y(level), dollars(level, "exceptZero")]),
    ticks(0, hours.at(-1), 4)
      .filter((at) => at <= hours.at(-1))
      .map((at) => [x(at), at ? `${at.toLocaleString("en-US")} h` : "Start"]),
    [
      ["trace", "Your result"],
      ["mean", "Expected"],
      ["band", "Luck's range, 19 times in 20"],
    ],
  );
}
