// The planner's form. The server lists its fields, and judges what is typed.

import { h } from "../dom.js";
import { field, form, roomForProblem, segments, select, showProblems } from "../forms.js";

const WAYS = [
  ["bettor", "I don't count"],
  ["counter", "I count cards"],
];
const BETWEEN_TABLES = "/";

export class PlanForm {
  #gist = h("p.gist");

  /** The `usual` table is ticked until other tables are asked for, or a game is typed. */
  constructor({ fields, more_fields }, listings, usual, asked, { submit, changed }) {
    const isUsual = !asked.tables && !asked.games;
    const tables = tablesField(listings, isUsual ? usual : (asked.tables ?? ""));
    const drawn = (list) => list.map((it) => planField(it, asked[it.name]));
    const ways = { "aria-label": "How you play", oninput: () => this.#showFieldsOfTheWay() };
    this.node = form(
      ".panel.plan-form",
      submit,
      segments(ways, "way", WAYS, asked.count ? "counter" : "bettor"),
      h("div.fields", drawn(fields)),
      this.#gist,
      tables,
      h(
        "details",
        { open: more_fields.some(({ name }) => asked[name]) },
        h("summary", "More options"),
        h("div.fields", drawn(more_fields)),
      ),
      h("button.button.gold", "Work it out"),
    );
    if (isUsual) giveWayToGames(tables, this.node.elements.games);
    this.node.addEventListener("input", changed);
    this.#showFieldsOfTheWay();
  }

  /** What is filled in, among the fields that are showing. */
  get values() {
    const data = new FormData(this.node);
    const showing = this.node.querySelectorAll(".field:not([hidden]) [name]");
    const typed = ({ name }) => [name, data.getAll(name).join(BETWEEN_TABLES).trim()];
    return Object.fromEntries([...showing].map(typed).filter(([, text]) => text));
  }

  /** The answer in one line, for a phone, where the whole of it is out of sight. */
  showGist(words) {
    this.#gist.textContent = words;
  }

  showProblems(problems) {
    showProblems(this.node, problems);
  }

  focusOnProblem() {
    const control = this.node.querySelector("[aria-invalid=true]");
    control?.focus();
    control?.closest(".field").scrollIntoView({ block: "center" }); // the button covers the bottom
  }

  #showFieldsOfTheWay() {
    for (const node of this.node.querySelectorAll("[data-only-for]"))
      node.hidden = node.dataset.onlyFor !== this.node.elements.way.value;
  }
}

function planField({ name, label, hint, unit, choices, only_for, is_figure, is_wide }, value = "") {
  const typed = { value, placeholder: hint, maxlength: 200, inputmode: is_figure && "decimal" };
  const control = choices.length
    ? select({ name }, choices, value)
    : h("input", { name, ...typed });
  const node = field(label, control, unit);
  node.classList.toggle("wide", is_wide);
  if (only_for) node.dataset.onlyFor = only_for;
  return node;
}

/** A table that the address names is offered even if the lobby does not list it. */
function tablesField(listings, names) {
  const chosen = names.split(BETWEEN_TABLES);
  const titles = new Map(listings.map(({ name, title }) => [name, title]));
  const box = (value) =>
    h("input.unseen", { type: "checkbox", name: "tables", value, checked: chosen.includes(value) });
  const boxes = [...new Set([...titles.keys(), ...chosen.filter(Boolean)])].map(box);
  const ticks = boxes.map((it) => h("label", it, titles.get(it.value) ?? it.value));
  const pills = h("fieldset.pills", h("legend", "Table, or tables to compare"), ticks);
  return h("div.field", pills, roomForProblem(...boxes));
}

/** A typed game takes the place of the ticked table, unless the ticks have been touched. */
function giveWayToGames(tables, games) {
  const usual = tables.querySelector(":checked");
  const giveWay = () => (usual.checked = !games.value);
  games.addEventListener("input", giveWay);
  tables.addEventListener("input", () => games.removeEventListener("input", giveWay));
}
