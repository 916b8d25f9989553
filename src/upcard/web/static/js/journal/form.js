// The form for a visit. The game judges what is typed, and names each problem beside its field.

import { h, show } from "../dom.js";
import { field, form, problem, segments, select, showProblems } from "../forms.js";

const WAYS = { lost: "I lost", won: "I won" };

/** This device's date, which a server in another time zone would not know. */
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export class VisitForm {
  #refusal = problem(); // for what is wrong with no one field

  constructor({ tables, systems }, typed, action, submit) {
    const values = { date: today(), ...typed };
    const input = (name, label, attributes, unit) =>
      field(label, h("input", { name, value: values[name], maxlength: 500, ...attributes }), unit);
    const list = (name, label, choices) => field(label, select({ name }, choices, values[name]));
    const figure = { inputmode: "decimal" };
    const usual = [
      segments({ "aria-label": "Won or lost" }, "way", Object.entries(WAYS), values.way),
      input("result", "How much", figure, "$"),
      input("hours", "Hours", figure),
      list("table", "Table", tables),
      input("bet", "Your usual bet", figure, "$"),
      input("date", "Date", { type: "date" }),
      input("place", "Casino", { placeholder: "Optional" }),
    ];
    const extras = [
      input("note", "Note"),
      input("side", "Side bet", { placeholder: "21+3=5" }),
      input("others", "Other players", { ...figure, placeholder: "2" }),
      input("spots", "Your spots", { ...figure, placeholder: "1" }),
      input("rounds_per_hour", "Rounds an hour", figure),
      list("count", "Count", [["", "I don't count"], ...systems]),
      input("bets", "Bets at each count", { placeholder: "0:25,2:100" }),
    ];
    const open = extras.some((extra) => extra.querySelector("[name]").value);
    this.button = h("button.button.gold", action);
    this.node = form(
      ".stack.visit-form",
      submit,
      h("div.fields", usual),
      h("details", { open }, h("summary", "A note, side bets, counting"), h("div.fields", extras)),
      this.#refusal,
      this.button,
    );
    this.node.addEventListener("change", () => this.#fitToCount());
    this.node.addEventListener("input", ({ target }) => {
      const edited = target.closest(".field");
      if (edited) showProblems(edited, {}); // what was wrong with it may be so no longer
    });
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

  showProblems(problems) {
    show(this.#refusal, showProblems(this.node, problems).join(" "));
    this.node.querySelector("[aria-invalid=true]")?.focus();
  }

  /** A counter has bets for each count in place of one usual bet. */
  #fitToCount() {
    const { count, bet, bets } = this.node.elements;
    [bet.disabled, bets.disabled] = [Boolean(count.value), !count.value];
    for (const control of [bet, bets]) control.closest(".field").hidden = control.disabled;
  }
}
