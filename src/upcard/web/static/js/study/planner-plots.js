// A plan's plots: the money as the hours pass, and how the trips end.

import { svg } from "../dom.js";
import { Plot, dollars, ticks } from "../plots.js";

const PATHS_DRAWN = 5;

export function bankrollPlot({ hours, bands, paths }) {
  const [lowest, low, middle, high, highest] = bands;
  const trips = paths.slice(0, PATHS_DRAWN);
  const plot = new Plot(0, hours.at(-1), [lowest, highest, ...trips].flat());
  const [perHour, unit] = hours.at(-1) < 2 ? [60, "min"] : [1, "h"];
  const [least, most] = [lowest, highest].map((values) => dollars(values.at(-1)));
  return plot.draw({
    label: `At least nine trips in ten end with between ${least} and ${most}.`,
    shapes: [
      plot.band("most", hours, lowest, highest),
      plot.band("half", hours, low, high),
      plot.rule("start", middle[0]),
      trips.map((trip) => plot.line("one", hours, trip)),
      plot.line("trace", hours, middle),
    ],
    levelInWords: dollars,
    marks: ticks(0, hours.at(-1) * perHour, 4)
      .filter((time) => time <= hours.at(-1) * perHour * 1.01)
      .map((time) => [time / perHour, time ? `${time.toLocaleString("en-US")} ${unit}` : "Start"]),
    key: [
      ["trace", "The middle trip"],
      ["half", "The middle half"],
      ["most", "The middle 9 in 10"],
      ["one", "A few trips"],
    ],
  });
}

export function resultsPlot({ histogram }) {
  const [from, to] = [histogram[0][0], histogram.at(-1)[1]];
  const plot = new Plot(from, to, [0, ...histogram.map(([, , share]) => 100 * share)], 3);
  const column = ([left, right, share]) => {
    const [start, width] = [plot.x(left), 0.88 * (plot.x(right) - plot.x(left))];
    const d = `M${start} 100V${plot.y(100 * share)}h${width}V100Z`;
    return svg("path", { d, class: left + right > 0 ? "ahead" : "behind" });
  };
  const within = (count) => ticks(from, to, count).filter((value) => from <= value && value <= to);
  const marks = within(4).length > 1 ? within(4) : within(8);
  return plot.draw({
    label: `The results of the trips run from ${dollars(from)} to ${dollars(to)}.`,
    shapes: histogram.map(column),
    levelInWords: (level) => `${level}%`,
    marks: marks.map((value) => [value, dollars(value, "exceptZero")]),
    key: [
      ["behind", "Behind"],
      ["ahead", "Ahead"],
    ],
  });
}
