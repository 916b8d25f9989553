// The trainer's menu: the table to train for, the drills, and how far the player has come.

import { explain, get, getSlowly, post } from "../api.js";
import { h, show } from "../dom.js";
import { bar, tableChooser } from "../frame.js";
import { settingsTool } from "../pages/settings.js";
import { go, link } from "../router.js";
import { thisDevice } from "../storage.js";
import { drillPage } from "./drill.js";

export async function train(named, drillName) {
  const { listings } = await get("lobby");
  const remembered = listings.find(({ name }) => name === thisDevice.get("training"));
  const table = named || (remembered ?? listings.find(({ screen }) => screen === "casino")).name;
  const { visit, drills } = await post("train/open", { table });
  thisDevice.set("training", table);
  const drill = drills.find(({ name }) => name === drillName);
  if (drill) return drillPage(drill, table, visit);

  const entry = ({ name, key, title, blurb }) =>
    h(
      "a.drill",
      { href: link("train", table, name), "aria-keyshortcuts": key, "data-drill": name },
      h("b", null, title),
      h("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
      h("small", null, blurb),
    );
  const groups = [...new Set(drills.map(({ group }) => group))].map((title) => {
    const entries = drills.filter(({ group }) => group === title).map(entry);
    return h("section", null, h("h2", null, title), h("div.drills", null, entries));
  });
  const known = h(
    "div.known-so-far",
    null,
    h("p.nothing", null, "Working out this table's chart…"),
  );
  const main = h(
    "main.sheet.trainer",
    null,
    h(
      "div",
      null,
      tableChooser(listings, table, (name) => go("train", name)),
      groups,
    ),
    h("section.panel", null, h("h2", null, "Your progress"), known),
  );
  return {
    title: "Trainer",
    node: [bar("Trainer", settingsTool()), main],
    start: () =>
      getSlowly("train/progress", { visit }).then(
        (found) => show(known, progress(found)),
        (error) => explain(error, (message) => show(known, h("p.problem", null, message))),
      ),
    onKey(event) {
      const chosen = drills.find(({ key }) => key === event.key.toLowerCase());
      if (chosen && !event.repeat) go("train", table, chosen.name);
    },
  };
}

function progress({ parts, tally, labels, codes, summary, drills }) {
  const cell = ({ code, knowledge }) =>
    h(`td.${knowledge}`, { "aria-label": `${code}, ${labels[knowledge]}` }, code);
  const row = ({ label, cells }) =>
    h("tr", null, h("th", { scope: "row" }, label), cells.map(cell));
  const part = ({ title, rows, columns }) =>
    h(
      "table.chart",
      { class: columns.length > 10 && "wide" },
      h("caption", null, title),
      h(
        "tr",
        null,
        h("td"),
        columns.map((upcard) => h("th", { scope: "col" }, upcard)),
      ),
      rows.map(row),
    );
  const key = Object.entries(labels).map(([name, label]) =>
    h("li", null, h(`b.${name}`, null, `${tally[name]}`), label),
  );
  return [
    h("p.edge", null, summary),
    h("ul.tally", null, key),
    h("div.charts", null, parts.map(part)),
    h("small", null, codes),
    h(
      "dl.keys",
      null,
      drills.map(([title, score]) => [h("dt", null, title), h("dd", null, score)]),
    ),
  ];
}
