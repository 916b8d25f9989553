// The coach's corner, beside any table. It draws the coach's remarks, and hints.

import { explain, getSlowly, post } from "./api.js";
import { h, say, show } from "./dom.js";
import { lineForm } from "./forms.js";
import { markShown } from "./input.js";

const THINKING_MS = 200;

export class Coach {
  #remarks = h("div.steps");
  #words = h("div.words", { onclick: () => show(this.#words) }); // what the player asked for
  node = h("aside.coach", { "aria-label": "Coach" }, this.#words, this.#remarks);

  #query;
  #drawn = new Map(); // each remark's node by its JSON, so that an answer half typed stays
  #step = null; // the seat's step number, or null while the cards are moving
  #hintWantedAt = null;
  #isHintDue = false; // asked for while the cards were moving
  // One question of each kind at a time. A browser has few connections, and moves need one.
  #isAsking = false;
  #judging = Promise.resolve();

  constructor(query) {
    this.#query = query;
  }

  get isQuizzing() {
    return Boolean(this.#remarks.querySelector(".quiz"));
  }

  /** Whether the quiz has taken this key: the start of an answer, or Enter to pass. */
  takeKey(event) {
    const field = this.#remarks.querySelector(".quiz input");
    if (!field || !/^([\d.+-]|Enter)$/.test(event.key)) return false;
    if (event.key === "Enter") field.form.requestSubmit();
    else field.focus();
    return true;
  }

  /** The player has acted, so all but the count is out of date. */
  clear() {
    this.#step = null;
    show(this.#words);
    const steps = [...this.#drawn.keys()].map((key) => JSON.parse(key));
    this.#draw(steps.filter(({ kind }) => kind === "count"));
  }

  update(step, { steps, is_pending }) {
    if (step !== this.#step) show(this.#words);
    this.#step = step;
    this.#draw(steps);
    if (is_pending) this.#judging = this.#judging.then(() => this.#awaitVerdict(step));
    if (this.#isHintDue) this.hint();
  }

  tell(text, kind = "note") {
    show(this.#words, h(`p.${kind}`, text));
    say(text);
  }

  /** Show what a side bet pays, or with no side bet, clear that away. */
  showPays(offer) {
    if (!offer) return show(this.#words);
    const values = offer.pays.map(([label, text]) => ({ label, text }));
    this.#advise({ headline: offer.title, why: offer.about, values }, "What it pays");
  }

  /** Ask for a hint. One asked for while the cards move is fetched when they have landed. */
  async hint() {
    const step = this.#step;
    this.#hintWantedAt = step;
    this.#isHintDue = step === null;
    if (this.#isHintDue) return;
    if (this.#isAsking) return this.#tellToWait();
    this.#isAsking = true;
    const thinking = setTimeout(() => step === this.#step && this.#tellToWait(), THINKING_MS);
    try {
      const advice = await getSlowly("hint", { ...this.#query, step });
      if (step === this.#step) this.#advise(advice, "What each choice wins");
    } catch (error) {
      explain(error, (message) => step === this.#step && this.tell(message, "problem"));
    } finally {
      clearTimeout(thinking);
      this.#isAsking = false;
    }
    if (this.#hintWantedAt !== step && this.#hintWantedAt === this.#step) this.hint();
  }

  #tellToWait() {
    this.tell("The coach is thinking. Play on if you like.", "note.waiting");
  }

  #advise({ headline, why, values, basis }, listName) {
    const worths = values.map(({ label, text }) => h("li", `${label} `, h("b", text)));
    const note = basis && h("li.basis", `on average, ${basis}`);
    show(
      this.#words,
      h("p.advice", h("strong", `${headline}.`), " ", why),
      worths.length > 0 && h("ul.worths", { "aria-label": listName }, worths, note),
    );
    const figures = values.map(({ label, text }) => `${label}: ${text}.`);
    say([`${headline}. ${why}`, ...figures, basis].join(" ").trim());
  }

  async #awaitVerdict(step) {
    if (step !== this.#step) return;
    try {
      const { steps } = await getSlowly("coach", this.#query);
      if (step === this.#step) this.#draw(steps);
    } catch (error) {
      explain(error, (message) => step === this.#step && this.tell(message, "problem"));
    }
  }

  #draw(steps) {
    const [before, wasQuizzing] = [this.#drawn, this.isQuizzing];
    const hadFocus = this.#remarks.contains(document.activeElement);
    this.#drawn = new Map();
    for (const remark of steps) {
      const key = JSON.stringify(remark);
      this.#drawn.set(key, before.get(key) ?? this.#nodeFor(remark));
    }
    show(this.#remarks, [...this.#drawn.values()]);
    if (hadFocus) (this.#remarks.querySelector("input") ?? this.node.closest("main"))?.focus();
    if (this.isQuizzing !== wasQuizzing) markShown();
  }

  #nodeFor({ kind, text }) {
    if (kind !== "count") say(text);
    if (kind !== "quiz") return h(`p.${kind}`, text);
    const answer = async (typed) => {
      try {
        const { marked, steps } = await post("quiz", this.#query, { typed });
        this.#draw(steps);
        this.tell(marked);
      } catch (error) {
        explain(error, (message) => this.tell(message, "problem"));
      }
    };
    const form = lineForm(text, "Answer", { maxlength: 12, placeholder: "Blank to pass" }, answer);
    return h("div.quiz", h("p", text), form);
  }
}
