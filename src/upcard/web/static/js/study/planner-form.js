// The planner's form. The server lists its fields, and judges what is typed.

import { h } from "../dom.js";

const WAYS = { bettor: "I don't count", counter: "I count cards" };
const BETWEEN_TABLES = "/";

export class PlanForm {
  #fields = new Map();
  #gist = h("p.gist");

  constructor({ fields }, listings, asked, { submit, changed }) {
    const way = asked.count ? "counter" : "bettor";
    const radio = ([value, words]) =>
      h(
        "label",
        h("input.unseen", { type: "radio", name: "way", value, checked: value === way }),
        words,
      );
    const drawn = (list) =>
      h(
        "div.fields",
        list.map((it) => this.#field(it, asked[it.name])),
      );
    const extras = fields.filter(({ is_extra }) => is_extra);
    const choice = { role: "radiogroup", "aria-label": "How you play", oninput: () => this.#fit() };
    this.node = h(
      "form.panel.plan-form",
      { onsubmit: (event) => (event.preventDefault(), submit()), oninput: changed },
      h("div.segments", choice, Object.entries(WAYS).map(radio)),
      drawn(fields.filter(({ is_extra }) => !is_extra)),
      this.#gist,
      this.#tables(listings, asked.tables.split(BETWEEN_TABLES)),
      h(
        "details",
        { open: extras.some(({ name }) => asked[name]) },
        h("summary", "More options"),
        drawn(extras),
      ),
      h("button.button.gold", "Work it out"),
    );
    this.#fit();
  }

  /** What is filled in, among the fields that are showing. */
  get values() {
    const data = new FormData(this.node);
    const typed = (name) => [name, data.getAll(name).join(BETWEEN_TABLES).trim()];
    const showing = [...this.#fields].filter(([, node]) => !node.hidden).map(([name]) => name);
    return Object.fromEntries(showing.map(typed).filter(([, text]) => text));
  }

  /** The answer in one line, for a phone, where the whole of it is out of sight. */
  showGist(words) {
    this.#gist.textContent = words;
  }

  showProblems(problems) {
    for (const [name, node] of this.#fields) {
      node.querySelector(".problem").textContent = problems[name] ?? "";
      node.querySelector("input, select").setAttribute("aria-invalid", name in problems);
      if (name in problems) node.closest("details")?.setAttribute("open", "");
    }
  }

  focusOnProblem() {
    this.node.querySelector("[aria-invalid=true]")?.focus();
  }

  #fit() {
    const way = this.node.elements.way.value;
    for (const node of this.#fields.values())
      node.hidden = ![way, ""].includes(node.dataset.onlyFor ?? "");
  }

  #field({ name, label, hint, unit, choices, only_for, is_figure, is_wide }, value = "") {
    const named = { name, "aria-describedby": `problem-${name}` };
    const isListed = !value || choices.some(([each]) => each === value);
    const option = ([each, words]) => h("option", { value: each, selected: each === value }, words);
    const typed = { value, placeholder: hint, maxlength: 200, autocomplete: "off" };
    const control = choices.length
      ? h("select", named, [...choices, ...(isListed ? [] : [[value, value]])].map(option))
      : h("input", { ...named, ...typed, inputmode: is_figure && "decimal" });
    const unitSign = unit && h("i", { "aria-hidden": "true" }, unit);
    const box = h("label", h("span", label), control, unitSign);
    return this.#holding(name, { "data-only-for": only_for, "data-wide": is_wide }, box);
  }

  #tables(listings, chosen) {
    const unknown = chosen.filter((name) => !listings.some((it) => it.name === name));
    const tick = ({ name, title }) =>
      h(
        "label",
        h("input.unseen", {
          type: "checkbox",
          name: "tables",
          value: name,
          checked: chosen.includes(name),
          "aria-describedby": "problem-tables",
        }),
        title,
      );
    const ticks = [...listings, ...unknown.map((name) => ({ name, title: name }))].map(tick);
    const legend = h("legend", "Table, or tables to compare");
    return this.#holding("tables", null, h("fieldset.pills", legend, ticks));
  }

  #holding(name, attributes, control) {
    const problem = h("p.problem", { id: `problem-${name}`, role: "alert" });
    this.#fields.set(name, h("div.field", attributes, control, problem));
    return this.#fields.get(name);
  }
}
