// The trainer's menu: the table to train for, the drills, and how far the player has come.

import { get, getSlowly, post } from "../api.js";
import { each, h, show } from "../dom.js";
import { refusalInto, tableChooser } from "../forms.js";
import { bar } from "../frame.js";
import { settingsTool } from "../pages/settings.js";
import { go, link } from "../router.js";
import { thisDevice } from "../storage.js";
import { drillPage } from "./drill.js";

export async function train(named, drillName) {
  const { listings } = await get("lobby");
  const remembered = listings.find(({ name }) => name === thisDevice.get("training"));
  const table = named || (remembered ?? listings.find(({ screen }) => screen === "casino")).name;
  const { ticket, drills } = await post("train/open", { table });
  thisDevice.set("training", table);
  const drill = drills.find(({ name }) => name === drillName);
  if (drill) return drillPage(drill, table, ticket);

  const entry = ({ name, key, title, blurb }) =>
    h(
      "a.panel.drill",
      { href: link("train", table, name), "aria-keyshortcuts": key, "data-drill": name },
      h("b", title),
      h("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
      h("small", blurb),
    );
  const groups = [...new Set(drills.map(({ group }) => group))].map((title) => {
    const entries = drills.filter(({ group }) => group === title).map(entry);
    return h("section", h("h2", title), h("div.drills", entries));
  });
  const waiting = h("p.nothing.waiting", "Working out this table's chart…");
  const known = h("div.stack.known-so-far", waiting);
  const draw = (found) => show(known, progress(found));
  const chooser = tableChooser(listings, table, (name) => go("train", name));
  const panel = h("section.panel", h("h2", "Your progress"), known);
  return {
    title: "Trainer",
    node: [
      bar("Trainer", settingsTool()),
      h("main.sheet.trainer", h("div", chooser, groups), panel),
    ],
    start: () => getSlowly("train/progress", { ticket }).then(draw, refusalInto(known)),
    onKey(event) {
      const chosen = drills.find(({ key }) => key === event.key.toLowerCase());
      if (chosen && !event.repeat) go("train", table, chosen.name);
    },
  };
}

function progress({ parts, tally, labels, codes, summary, drills }) {
  const cell = ({ code, knowledge }) =>
    h(`td.${knowledge}`, { "aria-label": `${code}, ${labels[knowledge]}` }, code);
  const row = ({ label, cells }) => h("tr", h("th", { scope: "row" }, label), cells.map(cell));
  const part = ({ title, rows, columns }) =>
    h(
      "table.chart",
      { class: columns.length > 10 && "wide" },
      h("caption", title),
      h("tr", h("td"), each("th", columns, { scope: "col" })),
      rows.map(row),
    );
  const key = Object.entries(labels).map(([name, label]) =>
    h("li", h(`b.${name}`, `${tally[name]}`), label),
  );
  const score = ([title, words]) => [h("dt", title), h("dd", words)];
  return [
    h("p", summary),
    h("ul.tally", key),
    h("div.charts", parts.map(part)),
    h("small", codes),
    h("dl.keys", drills.map(score)),
  ];
}
