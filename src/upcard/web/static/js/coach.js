// The coach's corner, beside any table: hints, flagged mistakes, the count and its quiz.

import { explain, getSlowly, post } from "./api.js";
import { h, say, show } from "./dom.js";
import { lineForm } from "./frame.js";

const THINKING_MS = 200;

export class Coach {
  #count = h("p.count");
  #quiz = h("div.quiz");
  #words = h("div.words", { onclick: () => show(this.#words) });
  node = h("aside.coach", { "aria-label": "Coach" }, this.#words, this.#quiz, this.#count);

  #query;
  #step = null; // null while the cards are moving
  #hintWantedAt = null;
  #isHintDue = false; // asked for while the cards were moving
  // One question of each kind at a time. A browser has few connections, and moves need one.
  #isAsking = false;
  #remarks = Promise.resolve();

  constructor(query) {
    this.#query = query;
  }

  get isQuizzing() {
    return Boolean(this.#quiz.firstChild);
  }

  /** The player has acted, so what was said is out of date. */
  clear() {
    this.#step = null;
    show(this.#words);
    this.#closeQuiz();
  }

  update(step, { count, quiz, has_remarks }) {
    if (step !== this.#step) show(this.#words);
    this.#step = step;
    this.#count.textContent = count;
    if (quiz && !this.isQuizzing) this.#ask(quiz);
    if (has_remarks) this.#remarks = this.#remarks.then(() => this.#remark());
    if (this.#isHintDue) this.hint();
  }

  tell(text, kind = "note") {
    show(this.#words, h(`p.${kind}`, null, text));
    say(text);
  }

  async hint() {
    const step = (this.#hintWantedAt = this.#step);
    this.#isHintDue = step === null;
    if (this.#isHintDue || this.#isAsking) return;
    this.#isAsking = true;
    const thinking = setTimeout(
      () => step === this.#step && this.tell("The coach is thinking. Play on if you like."),
      THINKING_MS,
    );
    try {
      const advice = await getSlowly("hint", { ...this.#query, step: `${step}` });
      if (step === this.#step) this.#advise(advice);
    } catch (error) {
      explain(error, (message) => step === this.#step && this.tell(message, "problem"));
    } finally {
      clearTimeout(thinking);
      this.#isAsking = false;
    }
    if (this.#hintWantedAt !== step && this.#hintWantedAt === this.#step) this.hint();
  }

  #advise({ headline, why, values }) {
    const worths = values.map(({ label, text }) => h("li", null, `${label} `, h("b", null, text)));
    show(
      this.#words,
      h("p.advice", null, h("strong", null, `${headline}.`), " ", why),
      worths.length > 0 && h("ul.worths", { "aria-label": "What each move wins" }, worths),
    );
    say(
      [`${headline}. ${why}`, ...values.map(({ label, text }) => `${label}: ${text}.`)].join(" "),
    );
  }

  async #remark() {
    try {
      const remarks = await getSlowly("remarks", this.#query);
      if (remarks.length) this.tell(remarks.at(-1), "mistake");
    } catch (error) {
      explain(error, (message) => this.tell(message, "problem"));
    }
  }

  #ask(question) {
    const answer = async (typed) => {
      try {
        const { marked, count } = await post("quiz", this.#query, { typed });
        this.#closeQuiz();
        this.#count.textContent = count;
        this.tell(marked);
      } catch (error) {
        explain(error, (message) => this.tell(message, "problem"));
      }
    };
    const form = lineForm(question, "Answer", { maxlength: 12, placeholder: "Blank to pass" }, answer);
    show(this.#quiz, h("p", null, question), form);
    say(question);
    form.firstChild.focus();
  }

  #closeQuiz() {
    if (this.#quiz.contains(document.activeElement)) this.node.closest("main").focus();
    show(this.#quiz);
  }
}
