// What the study pages share: their frame, bars, and asking without a pile-up.

import { explain, get } from "../api.js";
import { h } from "../dom.js";
import { bar, tabs } from "../frame.js";
import { link } from "../router.js";

const PAGES = { chart: "Chart", calculator: "Calculator", builder: "Builder", planner: "Planner" };
const USUAL_TABLE = "vegas";

/** The lobby's tables, and the one that the address names. */
export async function tables(named) {
  const { listings } = await get("lobby");
  const table = named || USUAL_TABLE;
  if (listings.some(({ name }) => name === table)) return { listings, table };
  // It is a game in shorthand, or the builder's table that is not saved yet.
  return { listings: [...listings, { name: table, title: table }], table };
}

/** Makes the tabs lead to another table, such as one with rules that are not saved yet. */
export function pointTabsAt(table) {
  const links = document.querySelectorAll(".sheet-head .tabs a");
  Object.keys(PAGES).forEach((page, at) => (links[at].href = link(page, table)));
}

export function studyPage(name, title, table, head, ...content) {
  const pages = Object.entries(PAGES).map(([at, label]) => [label, link(at, table), at === name]);
  const top = h("div.sheet-head", tabs("Study pages", pages), head);
  return { title, node: [bar(title), h(`main.sheet.study.study-${name}`, top, content)] };
}

/** Figures as bars. With `fromMiddle`, losses go left and gains right. */
export function bars(rows, { fromMiddle = false } = {}) {
  const row = ({ label, text, length, note, is_best }) =>
    h(
      `li${is_best ? ".best" : ""}`,
      h("span", label, note && h("small", note)),
      h(
        "span.track",
        { "aria-hidden": "true" },
        h(`i.${length < 0 ? "below" : "above"}`, { "--length": Math.abs(length) }),
      ),
      h("b", text),
    );
  return h(`ul.bars${fromMiddle ? ".from-middle" : ""}`, rows.map(row));
}

export const edgeFigure = ({ label, figure, is_gain }) =>
  h("p.edge-figure", h("small", label), h(`b${is_gain ? ".gain" : ""}`, figure));

export const encoded = (keys) => String(new URLSearchParams(keys));

export const working = (words) => h("p.nothing.waiting", words);

/**
 * Gives a function that runs `work`, one at a time. Calls made meanwhile become one more run.
 * `work` is told whether such a call has made it out of date.
 */
export function latest(work, refused) {
  let [isRunning, isOutdated] = [false, false];
  return async () => {
    isOutdated = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isOutdated) {
        isOutdated = false;
        const tell = (message) => isOutdated || refused(message);
        await work(() => isOutdated).catch((error) => explain(error, tell));
      }
    } finally {
      isRunning = false;
    }
  };
}
