// The table builder: tick a casino's rules, and watch the edge and the chart follow.

import { explain, get, getSlowly, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { closeDialog, dialog, tableChooser } from "../frame.js";
import { go, inputs, keepInputs, link, redraw } from "../router.js";
import { BuilderForm } from "./builder-form.js";
import { chartGrid, codesOf } from "./grid.js";
import {
  edgeFigure,
  encoded,
  latest,
  problem,
  studyPage,
  tables,
  unlessRefused,
  working,
} from "./parts.js";

const WORTHS_AFTER_MS = 400; // they take longer, and must not hold up the next tick

let justSaved = null;

export async function builder(named) {
  const { listings, table } = await tables(named);
  const keys = inputs();
  const chooser = tableChooser(listings, table, (name) => go("builder", name));
  chooser.firstChild.textContent = "Start from";
  const page = (...content) => studyPage("builder", "Table builder", table, chooser, content);
  const first = await unlessRefused(get("study/form", { table, keys: encoded(keys) }));
  if (first.refusal) return page(h("p.panel.nothing", null, first.refusal));
  const preview = new Preview(table, keys);
  const check = latest(async (isOutdated) => {
    const { sections } = await get("study/form", { table, keys: encoded(keys) });
    if (!isOutdated()) form.update(sections);
  }, say);
  const form = new BuilderForm(first.sections, (key, text) => {
    keys[key] = text;
    keepInputs(keys);
    preview.update();
    check();
    saving.querySelector(".saved")?.remove();
  });
  const saving = saveForm(table, keys, first);
  const results = h("div.results", null, preview.chart, preview.worths);
  return {
    ...page(preview.edge, h("div.beside", null, h("div", null, form.node, saving), results)),
    start() {
      preview.start();
      saving.querySelector(".saved")?.scrollIntoView({ block: "center" });
    },
    stop: () => preview.stop(),
  };
}

class Preview {
  edge = h("section.edge-banner", { "aria-live": "polite" }, working("Starting the solver…"));
  chart = h("section.panel");
  worths = h("section.panel", { hidden: true });
  #usual;
  #timer;

  constructor(table, keys) {
    this.ask = (what, typed = keys) => getSlowly(`study/${what}`, { table, keys: encoded(typed) });
  }

  start() {
    this.#usual = this.ask("preview", {}).then(
      ({ chart }) => codesOf(chart),
      () => undefined,
    );
    this.update();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  update = latest(
    async (isOutdated) => {
      this.stop();
      this.#setBusy(true);
      const [{ edge, change, chart }, usual] = await Promise.all([
        this.ask("preview"),
        this.#usual,
      ]);
      if (isOutdated()) return;
      this.#setBusy(false);
      const words = h("p", null, edge.sentence, change && h("b", null, change));
      show(this.edge, edgeFigure(edge), words);
      const grid = chartGrid(chart, { usual });
      const ringed = grid.querySelector("[data-differs]") && "Ringed cells have changed.";
      show(this.chart, h("h2", null, "The chart for these rules", h("small", null, ringed)), grid);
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
        h("li", null, rule, h(`b.${is_gain ? "gain" : "loss"}`, null, worth));
      const basis = "Against six decks with the usual Las Vegas rules, and with perfect play.";
      const title = h("h2", null, "What each rule is worth to you");
      show(this.worths, title, h("ul.rule-worths", null, rules.map(row)), h("small", null, basis));
      this.worths.hidden = !rules.length;
      this.worths.removeAttribute("aria-busy");
    },
    () => (this.worths.hidden = true),
  );

  #setBusy(isBusy) {
    for (const node of [this.edge, this.chart, ...(isBusy ? [this.worths] : [])])
      if (isBusy) node.setAttribute("aria-busy", true);
      else node.removeAttribute("aria-busy");
  }
}

function saveForm(table, keys, { title, is_own }) {
  const field = h("input", {
    name: "title",
    value: is_own ? title : "",
    placeholder: "Joe's Casino",
    maxlength: 40,
    autocomplete: "off",
    "aria-label": "The table's name",
    "aria-describedby": "problem-title",
  });
  const problem = h("p.problem", { id: "problem-title", role: "alert" });
  let isSaving = false;
  const save = async (over) => {
    const saved = await post(
      "study/table",
      { table },
      { keys: encoded(keys), title: field.value, over },
    );
    if (saved.exists) return (await mayReplace(saved.message)) && save(saved.exists);
    justSaved = saved.name;
    history.replaceState(null, "", link("builder", saved.name));
    await redraw();
  };
  const submit = async (over) => {
    if (isSaving) return;
    [isSaving, problem.textContent] = [true, ""];
    await save(over).catch((error) => explain(error, (message) => (problem.textContent = message)));
    isSaving = false;
  };
  const onsubmit = (event) => (event.preventDefault(), submit(is_own ? table : ""));
  const asNew = { type: "button", onclick: () => submit("") };
  const next = (page, label) => h("a.button", { href: link(page, table) }, label);
  const saved = h(
    "div.saved",
    null,
    justSaved === table && h("p.gain", { role: "status" }, `${title} is saved, and in the lobby.`),
    h(
      "div.choices",
      null,
      next("play", "Play it"),
      next("train", "Drill it"),
      next("chart", "Its chart"),
    ),
  );
  justSaved = null;
  return h(
    "form.panel.save-table",
    { onsubmit },
    h("h2", null, "Save this table"),
    h(
      "div.choices",
      null,
      field,
      h("button.button.gold", null, is_own ? "Save changes" : "Save"),
      is_own && h("button.button.quiet", asNew, "Save as new"),
    ),
    problem,
    is_own && !Object.keys(keys).length && saved,
  );
}

async function mayReplace(message) {
  const answer = (kind, label, value, autofocus) =>
    h(
      `button.button${kind}`,
      { type: "button", autofocus, onclick: () => closeDialog(value) },
      label,
    );
  const choices = [answer(".quiet", "Keep it", "", true), answer(".gold", "Replace it", "replace")];
  const question = h(
    "p",
    null,
    `${message} Replace its rules with these? Your cash and records there stay.`,
  );
  return (
    (await dialog("Replace the table?", question, h("div.choices.end", null, choices))) ===
    "replace"
  );
}
