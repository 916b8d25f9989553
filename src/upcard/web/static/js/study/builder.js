// The table builder: tick a casino's rules, and watch the edge and the chart follow.

import { Refusal, explain, get, getSlowly } from "../api.js";
import { h, say, show } from "../dom.js";
import { lineForm, problem, tableChooser } from "../forms.js";
import { go, inputs, keepInputs } from "../router.js";
import { BuilderForm } from "./builder-form.js";
import { saveForm } from "./builder-saving.js";
import { chartGrid } from "./grid.js";
import { edgeFigure, encoded, latest, pointTabsAt, studyPage, tables, working } from "./parts.js";

const WORTHS_AFTER_MS = 400; // they take longer, so they wait for a pause in the ticking

export async function builder(named) {
  const [base, keys] = splitName(named ?? "");
  const { listings, table } = await tables(base);
  Object.assign(keys, inputs());
  const chooser = tableChooser(listings, table, (name) => go("builder", name), "Start from");
  const page = (...content) => studyPage("builder", "Table builder", table, chooser, content);
  const getForm = () => get("study/form", { table, keys: encoded(keys) });
  const first = await getForm().catch((error) => error);
  if (first instanceof Refusal) return page(h("p.panel.nothing", first.message));
  if (first instanceof Error) throw first;
  const preview = new Preview(table, keys);
  const check = latest(async (isOutdated) => {
    const { sections, shorthand } = await getForm();
    if (isOutdated()) return;
    form.update(sections);
    game.show(shorthand);
  }, say);
  const catchUp = () => {
    preview.update();
    check();
  };
  const form = new BuilderForm(first.sections, (key, text) => {
    keys[key] = text;
    keepInputs(keys);
    pointTabsAt(joinName(table, keys));
    catchUp();
    saving.querySelector(".saved")?.remove();
  });
  const game = shorthandForm(first.shorthand);
  const saving = saveForm(table, keys, first);
  const controls = h("div", game.node, form.node, saving);
  const results = h("div.results", preview.chart, preview.worths);
  return {
    ...page(preview.edge, h("div.beside", controls, results)),
    outlastsCuts: true,
    start() {
      addEventListener("reconnected", catchUp);
      pointTabsAt(joinName(table, keys));
      preview.update();
      saving.querySelector(".saved .gain")?.scrollIntoView({ block: "center" });
    },
    stop() {
      removeEventListener("reconnected", catchUp);
      preview.stop();
    },
  };
}

/** A changed table is named with its keys, as "vegas decks=2 surrender=true". */
function splitName(name) {
  const [base, ...settings] = name.split(/ (?=\w+=)/);
  return [base, Object.fromEntries(settings.map((setting) => setting.split(/=(.*)/s, 2)))];
}

const joinName = (base, keys) =>
  [base, ...Object.entries(keys).map(([key, text]) => `${key}=${text}`)].join(" ");

/** It shows the game as counters write it, and starts afresh from one that is typed. */
function shorthandForm(shorthand) {
  const refusal = problem();
  const start = (table) =>
    table &&
    get("study/form", { table }).then(
      () => go("builder", table),
      (error) => explain(error, (message) => (refusal.textContent = message)),
    );
  const attributes = { value: shorthand, placeholder: "6D H17 DAS RSA 75% $25" };
  const form = lineForm("The game in shorthand", "Use", attributes, start);
  const label = h("small", "In shorthand. Type a game here, or tick its rules below.");
  return {
    node: h("section.panel.stack.shorthand", label, form, refusal),
    show(text) {
      form.firstChild.value = text;
      show(refusal);
    },
  };
}

class Preview {
  edge = h("section.edge-banner", { "aria-live": "polite" }, working("Working it out…"));
  chart = h("section.panel");
  worths = h("section.panel", { hidden: true });
  #timer;

  constructor(table, keys) {
    this.ask = (what) => getSlowly(`study/${what}`, { table, keys: encoded(keys) });
  }

  stop() {
    clearTimeout(this.#timer);
  }

  update = latest(
    async (isOutdated) => {
      this.stop();
      this.#setBusy(true);
      const { edge, change, chart } = await this.ask("preview");
      if (isOutdated()) return;
      this.#setBusy(false);
      const grid = chartGrid(chart);
      const changed = grid.querySelectorAll("[data-differs]");
      const ringed = changed.length > 0 && "Ringed cells have changed.";
      const words = h("p", edge.sentence, change && h("b", change));
      show(this.edge, edgeFigure(edge), words, ringed && wayToChanges(changed));
      show(this.chart, h("h2", "The chart for these rules", h("small", ringed)), grid);
      this.#timer = setTimeout(this.#updateWorths, WORTHS_AFTER_MS);
    },
    (message) => {
      this.edge.removeAttribute("aria-busy");
      show(this.edge, problem(message));
    },
  );

  #updateWorths = latest(
    async (isOutdated) => {
      const rules = await this.ask("worths");
      if (isOutdated() || this.chart.hasAttribute("aria-busy")) return;
      const row = ({ rule, worth, is_gain }) =>
        h("li", rule, h(`b.${is_gain ? "gain" : "loss"}`, worth));
      const basis = "Against six decks with the rules of Vegas Classic, and with perfect play.";
      const title = h("h2", "What each rule is worth to you");
      show(this.worths, title, h("ul.rule-worths", rules.map(row)), h("small", basis));
      this.worths.hidden = !rules.length;
      this.worths.removeAttribute("aria-busy");
    },
    () => (this.worths.hidden = true),
  );

  #setBusy(isBusy) {
    for (const node of [this.edge, this.chart]) {
      if (isBusy) node.setAttribute("aria-busy", true);
      else node.removeAttribute("aria-busy");
    }
    if (isBusy) this.worths.setAttribute("aria-busy", true); // until its own answer comes
  }
}

/** On a phone, the chart lies far below the form. */
function wayToChanges(cells) {
  const onclick = () => cells[0].scrollIntoView({ block: "center" });
  const label = `${cells.length} ${cells.length > 1 ? "cells" : "cell"} changed`;
  return h("button.changes", { type: "button", onclick }, label);
}
