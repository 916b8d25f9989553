// The planner: a question in, a progress bar while the server plays the trips, and the answer.

import { explain, get, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { inputs, keepInputs, link } from "../router.js";
import { encoded, problem, studyPage, tables, unlessRefused } from "./parts.js";
import { PlanForm } from "./planner-form.js";
import { planResult } from "./planner-result.js";

const POLL_MS = 200;
const CUT_OFF = "The connection was lost, so the plan has stopped. Work it out again.";

export async function planner(named) {
  const page = (...content) => studyPage("planner", "Planner", named, null, content);
  const [{ listings, table }, spec] = await Promise.all([
    tables(named),
    unlessRefused(get("study/planner")),
  ]);
  if (spec.refusal) return page(h("p.panel.nothing", null, spec.refusal));
  const answer = h("div.answer", null, examples(spec.examples));
  const asked = inputs();
  let running = null;

  const work = async () => {
    running?.stop();
    keepInputs(form.values);
    const mine = (running = new Work(answer, form));
    await mine.run().catch((error) => explain(error, (message) => mine.refused(message)));
    mine.refused(CUT_OFF); // unless it has come to an end
  };
  const withMoney = listings.filter(({ cash }) => cash);
  const form = new PlanForm(spec, withMoney, { tables: table, ...asked }, work);
  const stop = () => running?.stop();
  return {
    ...page(h("div.beside", null, form.node, answer)),
    outlastsCuts: true,
    start() {
      addEventListener("pagehide", stop);
      if (asked.bankroll) work();
    },
    stop() {
      removeEventListener("pagehide", stop);
      stop();
    },
  };
}

/** One plan being worked out. */
class Work {
  #ticket = null;
  #isOver = false;
  #bar = h("progress", { max: 1, "aria-label": "Working out the plan" });
  #words = h("p", null, "Starting the simulator…");

  constructor(answer, form) {
    [this.answer, this.form] = [answer, form];
  }

  async run() {
    const { ticket, problems } = await post("study/plan", {}, { keys: encoded(this.form.values) });
    this.#ticket = ticket;
    if (this.#isOver) return this.#callOff();
    this.form.showProblems(problems ?? {});
    if (problems) return this.#notBegun();
    const stop = h("button.button", { type: "button", onclick: () => this.#stopped() }, "Stop");
    this.#show(h("section.panel.running", null, this.#words, this.#bar, stop));
    while (!this.#isOver) {
      this.#hear(await get("study/plan", { ticket }));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  stop() {
    if (!this.#isOver) this.#callOff();
    this.#isOver = true;
  }

  refused(message) {
    if (!this.#isOver) this.#show(h("section.panel", null, problem(message)));
    this.#isOver = true;
  }

  #hear({ result, is_stopped, is_waiting, share }) {
    if (this.#isOver) return;
    if (is_stopped) return this.#stopped();
    if (result) {
      this.#isOver = true;
      this.#show(planResult(result, this.#ticket));
      return say(result.lead.join(" "));
    }
    if (is_waiting) this.#words.textContent = "Waiting for another visitor's plan…";
    else if (share) [this.#words.textContent, this.#bar.value] = ["Playing the trips…", share];
  }

  #notBegun() {
    this.#isOver = true;
    if (this.answer.querySelector(".running")) this.#stopped();
    else if (this.answer.querySelector(".lead")) this.answer.setAttribute("aria-busy", true);
  }

  #stopped() {
    this.stop();
    this.#show(h("p.panel.nothing", null, "Stopped. Nothing has been worked out."));
  }

  #callOff() {
    // If this does not arrive, the server stops the work once nobody asks after it.
    if (this.#ticket) post("study/stop", {}, { ticket: this.#ticket }).catch(() => {});
  }

  #show(content) {
    show(this.answer, content).removeAttribute("aria-busy");
    const isBelow = this.answer.getBoundingClientRect().top > innerHeight / 2;
    if (isBelow) this.answer.scrollIntoView();
  }
}

const examples = (questions) =>
  h(
    "section.panel.questions",
    null,
    h("h2", null, "Questions that it answers"),
    questions.map(([words, keys]) => h("a", { href: `${link("planner")}?${keys}` }, words)),
  );
