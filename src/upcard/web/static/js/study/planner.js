// The planner: a question in, and the answer, which from then on follows the form as it changes.

import { explain, get, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { problem } from "../forms.js";
import { inputs, keepInputs, link } from "../router.js";
import { encoded, latest, studyPage, tables } from "./parts.js";
import { PlanForm } from "./planner-form.js";
import { planResult } from "./planner-result.js";
import { Work } from "./planner-work.js";

const TYPING_PAUSE_MS = 500; // the trips wait for this, and a counter's bets do not
const CUT_OFF = "The connection was lost, so the plan has stopped. Work it out again.";

export async function planner(named) {
  const [{ listings, table }, spec] = await Promise.all([tables(named), get("study/planner")]);
  const asked = inputs();
  const withMoney = listings.filter(({ cash }) => cash);
  const form = new PlanForm(spec, withMoney, table, asked, {
    submit: () => answer.submit(),
    changed: () => answer.follow(),
  });
  const answer = new Answer(form, examples(spec.examples));
  const stop = () => answer.stop();
  return {
    ...studyPage("planner", "Planner", named, null, h("div.beside", form.node, answer.node)),
    outlastsCuts: true,
    start() {
      addEventListener("pagehide", stop);
      if (Object.keys(asked).length) answer.submit();
    },
    stop() {
      removeEventListener("pagehide", stop);
      stop();
    },
  };
}

/** The answer to what the form holds. It is dimmed while it answers anything else. */
class Answer {
  #status = h("div.plan-status");
  #result = h("div.plan-result");
  #hasBeenAsked = false;
  #finished = ""; // the ticket of the last plan that was finished
  #work = null;
  #pause = null;

  constructor(form, examples) {
    this.form = form;
    this.node = h("div.answer", this.#status, this.#result);
    show(this.#result, examples);
  }

  /** Works the plan out, and brings it or the first problem into view. */
  async submit() {
    if (!this.#hasBeenAsked) show(this.#result);
    this.#hasBeenAsked = true;
    await this.#workOut({
      onProblem: () => this.form.focusOnProblem(),
      onProgress: () => {
        const { top } = this.node.getBoundingClientRect();
        if (top < 0 || top > innerHeight / 2) this.node.scrollIntoView();
      },
    });
  }

  /** The form has changed. The page stays where it is, as someone may still be typing. */
  follow() {
    if (!this.#hasBeenAsked) return;
    this.stop();
    this.#result.setAttribute("aria-busy", true);
    this.#whatIf();
    this.#pause = setTimeout(() => this.#workOut({}), TYPING_PAUSE_MS);
  }

  stop() {
    clearTimeout(this.#pause);
    this.#work?.stop();
    show(this.#status);
  }

  #question() {
    return { keys: encoded(this.form.values), earlier: this.#finished };
  }

  #whatIf = latest(
    async (isOutdated) => {
      const question = this.#question();
      const { result } = await post("study/what-if", {}, question);
      const isOvertaken = isOutdated() || question.earlier !== this.#finished;
      if (result && !isOvertaken && this.#result.hasAttribute("aria-busy")) this.#show(result);
    },
    () => {}, // the whole plan follows, and says what is wrong
  );

  async #workOut({ onProblem, onProgress }) {
    this.stop();
    keepInputs(this.form.values);
    const work = (this.#work = new Work());
    const tell = (content) => work.isStopped || show(this.#status, content);
    const stopped = () => {
      tell(h("p.panel.nothing", "Stopped."));
      work.stop();
    };
    const refused = (message) => tell(h("section.panel", problem(message)));
    try {
      const problems = await work.start(this.#question());
      if (work.isStopped) return;
      this.form.showProblems(problems ?? {});
      if (problems) {
        this.form.showGist("");
        return onProblem?.();
      }
      tell(work.progressBar(stopped));
      onProgress?.();
      const result = await work.result();
      if (!result) return stopped();
      this.#finished = work.ticket;
      show(this.#status);
      this.#show(result, work.ticket);
      say(result.lead.join(" "));
      onProgress?.();
      this.#whatIf(); // so that the first real one finds the solver awake
    } catch (error) {
      refused(CUT_OFF);
      explain(error, refused);
    }
  }

  #show(result, ticket) {
    show(this.#result, planResult(result, ticket)).removeAttribute("aria-busy");
    this.form.showGist(result.gist);
  }
}

const examples = (questions) =>
  h(
    "section.panel.questions",
    h("h2", "Questions that it answers"),
    questions.map(([words, keys]) => h("a", { href: `${link("planner")}?${keys}` }, words)),
  );
