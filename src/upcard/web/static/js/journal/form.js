// The form for a visit. The game judges what is typed, and names each problem beside its field.

import { h } from "../dom.js";
import { field } from "../frame.js";

const WAYS = { lost: "I lost", won: "I won" };
const EXTRAS = ["note", "side", "others", "spots", "rounds_per_hour", "count", "bets"];

/** This device's date, which a server in another time zone would not know. */
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export class VisitForm {
  constructor({ tables, systems }, typed, button, submit) {
    this.typed = { date: today(), ...typed };
    const figure = { inputmode: "decimal" };
    const way = ([value, words]) => {
      const checked = value === this.typed.way;
      return h(
        "label",
        null,
        h("input.unseen", { type: "radio", name: "way", value, checked }),
        words,
      );
    };
    this.node = h(
      "form.visit-form",
      { novalidate: true, onsubmit: (event) => (event.preventDefault(), submit(this)) },
      h(
        "div.fields",
        null,
        h(
          "div.segments",
          { role: "radiogroup", "aria-label": "Won or lost" },
          Object.entries(WAYS).map(way),
        ),
        this.#input("result", "How much", figure, "$"),
        this.#input("hours", "Hours", figure),
        this.#select("table", "Table", tables),
        this.#input("bet", "Your usual bet", figure, "$"),
        this.#input("date", "Date", { type: "date" }),
        this.#input("place", "Casino", { placeholder: "Optional" }),
      ),
      h(
        "details",
        { open: EXTRAS.some((name) => this.typed[name]) },
        h("summary", null, "A note, side bets, counting"),
        h(
          "div.fields",
          null,
          this.#input("note", "Note"),
          this.#input("side", "Side bet", { placeholder: "21+3=5" }),
          this.#input("others", "Other players", { ...figure, placeholder: "2" }),
          this.#input("spots", "Your spots", { ...figure, placeholder: "1" }),
          this.#input("rounds_per_hour", "Rounds an hour", figure),
          this.#select("count", "Count", [["", "I don't count"], ...systems]),
          this.#input("bets", "Bets at each count", { placeholder: "0:25,2:100" }),
        ),
      ),
      h("p.problem.general", { role: "alert" }),
      h("button.button.gold", null, button),
    );
    this.node.addEventListener("change", () => this.#fitToCount());
    this.#fitToCount();
  }

  /** What is in the form, as it would be given to a new one. */
  get values() {
    return Object.fromEntries(new FormData(this.node));
  }

  /** The visit's fields. A phone's keypad has no minus sign, so a loss is said in a word. */
  get fields() {
    const { way, result, ...others } = this.values;
    return { ...others, result: [way, result].filter(Boolean).join(" ") };
  }

  /** `problems` has a message for each field, or under `general` for none. */
  showProblems(problems) {
    for (const field of this.node.querySelectorAll(".field")) {
      const control = field.querySelector("input, select");
      field.querySelector(".problem").textContent = problems[control.name] ?? "";
      control.setAttribute("aria-invalid", control.name in problems);
      if (control.name in problems) field.closest("details")?.setAttribute("open", "");
    }
    this.node.querySelector(".general").textContent = problems.general ?? "";
    this.node.querySelector("[aria-invalid=true]")?.focus();
  }

  /** A counter has bets for each count in place of one usual bet. */
  #fitToCount() {
    const { count, bet, bets } = this.node.elements;
    [bet.disabled, bets.disabled] = [Boolean(count.value), !count.value];
    for (const control of [bet, bets]) control.closest(".field").hidden = control.disabled;
  }

  #input(name, label, attributes = {}, unit = "") {
    const value = this.typed[name] ?? "";
    const control = h("input", { name, value, autocomplete: "off", maxlength: 500, ...attributes });
    return field(label, control, unit);
  }

  #select(name, label, choices) {
    const value = this.typed[name] ?? "";
    const isListed = choices.some(([each]) => each === value);
    const option = ([each, words]) => h("option", { value: each, selected: each === value }, words);
    const options = (isListed ? choices : [...choices, [value, value]]).map(option);
    return field(label, h("select", { name }, options));
  }
}
