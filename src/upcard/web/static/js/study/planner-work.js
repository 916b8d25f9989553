// One plan being worked out by the server, and the sentences that its answer leads with.

import { get, post } from "../api.js";
import { each, h } from "../dom.js";

const POLL_MS = 120;

export const leadPanel = ([first, ...rest], footer) =>
  h("section.panel.lead", h("p.upshot", first), each("p", rest), footer);

export class Work {
  ticket = null;
  isStopped = false;
  #isFinished = false;
  #bar = h("progress", { max: 1, "aria-label": "Working out the plan" });

  /** Gives the problems with the question, if it has any. */
  async start(question) {
    const { ticket, problems } = await post("study/plan", {}, question);
    this.ticket = ticket;
    if (this.isStopped) this.#callOff();
    return problems;
  }

  /** With a Stop button, if there is something for it to do. */
  progressBar(onclick) {
    const stop = onclick && h("button.button", { type: "button", onclick }, "Stop");
    return h("section.panel.running", h("p.waiting", "Working it out…"), this.#bar, stop);
  }

  /** Gives nothing if the work is stopped first. */
  async result() {
    while (!this.isStopped) {
      const news = await get("study/plan", { ticket: this.ticket });
      if (this.isStopped || news.is_stopped) break;
      this.#isFinished = Boolean(news.result);
      if (news.result) return news.result;
      if (news.share) this.#bar.value = news.share;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    return null;
  }

  stop() {
    if (!this.isStopped && !this.#isFinished) this.#callOff();
    this.isStopped = true;
  }

  #callOff() {
    // If this does not arrive, the server stops the work once nobody asks after it.
    if (this.ticket) post("study/stop", {}, { ticket: this.ticket }).catch(() => {});
  }
}
