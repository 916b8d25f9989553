// What the study pages share: their frame, bars, and asking without a pile-up.

import { Refusal, explain, get } from "../api.js";
import { h } from "../dom.js";
import { bar } from "../frame.js";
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

export function studyPage(name, title, table, head, ...content) {
  const tab = ([page, label]) =>
    h(
      "a",
      { href: link(page, table), "data-page": page, "aria-current": page === name && "page" },
      label,
    );
  const tabs = h("nav.tabs", { "aria-label": "Study pages" }, Object.entries(PAGES).map(tab));
  const top = h("div.study-head", null, tabs, head);
  return { title, node: [bar(title), h(`main.sheet.study.study-${name}`, null, top, content)] };
}

/** Figures as bars. With `fromMiddle`, losses go left and gains right. */
export function bars(rows, { fromMiddle = false } = {}) {
  const row = ({ label, text, length, note, is_best }) =>
    h(
      `li${is_best ? ".best" : ""}`,
      null,
      h("span", null, label, note && h("small", null, note)),
      h(
        "span.track",
        { "aria-hidden": "true" },
        h(`i.${length < 0 ? "below" : "above"}`, { "--length": Math.abs(length) }),
      ),
      h("b", null, text),
    );
  return h(`ul.bars${fromMiddle ? ".from-middle" : ""}`, null, rows.map(row));
}

export const edgeFigure = ({ label, figure, is_gain }) =>
  h("p.edge-figure", null, h("small", null, label), h(`b${is_gain ? ".gain" : ""}`, null, figure));

export const encoded = (keys) => String(new URLSearchParams(keys));

/** The answer, or else {refusal}: a page that cannot work here says why, under its tabs. */
export const unlessRefused = (asked) =>
  asked.catch((error) => {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  });

export const problem = (message) => h("p.problem", { role: "alert" }, message);

export const working = (words) => h("p.nothing.working", null, words);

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
