// A vintage table: keys go to the machine on the server, and its screens come back as pictures.

import { buildMachine } from "../../machines/machine.js";
import { Lost, explain } from "../api.js";
import { each, h, say, show } from "../dom.js";
import { Pace, markShown } from "../input.js";
import { go } from "../router.js";

const NAMED_KEYS = {
  Enter: "enter",
  Backspace: "backspace",
  Delete: "backspace",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};
const FIGURE = /^[\d.]$/;
const LOOK_AGAIN_SECONDS = 1.5;

const spelled = (key) => key[0].toUpperCase() + key.slice(1);

// Keys that were being typed when the connection went: {seat, step, keys}.
let unsent = null;

export class VintageTable {
  /** Whether a bet has been typed or stepped since the last cards were dealt. */
  isBetBegun = false;

  #pace = new Pace();
  #legend = h("ul.legend", { "aria-label": "Keys" });
  #queue = []; // of {key, isEarly}. An early key is sent only if it turns out to be harmless.
  #isSending = false;
  #isStopped = false;
  #spoken;
  #timer;

  /** `page` is what lies around the table: see pages/play.js. */
  constructor(page, reply) {
    this.page = page;
    this.reply = reply;
    this.machine = buildMachine(reply.table.screen, (key) => this.#take(key));
    this.node = h(
      "main.vintage",
      { "data-machine": reply.table.screen },
      h("div.plinth", this.machine.element),
      page.coach.node,
      this.#legend,
    );
  }

  get keys() {
    return this.#screen.legend.map((line) => [this.#keysOf(line).join(" or "), line.label]);
  }

  start() {
    this.#draw(this.#screen);
    this.#rest(this.reply);
    if (unsent?.seat !== this.page.seat) return;
    // If the step has moved on, the first of them arrived, and only its reply was lost.
    const keys = unsent.keys.slice(unsent.step === this.reply.view.step ? 0 : 1);
    unsent = null;
    for (const key of keys) this.#take(key, { isEarly: true });
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.#pace.hurry();
    this.machine.destroy();
  }

  onKey(event) {
    const key = this.#machineKey(event.key);
    if (!key) return;
    event.preventDefault(); // F5 is a soft key here, and not a reload
    this.machine.flash(key);
    this.#take(key);
  }

  onEarlyKey(event) {
    const key = this.#machineKey(event.key);
    // The next screen is not known yet, and a figure may be the start of the next bet.
    if (this.#isHarmless(key) || FIGURE.test(key)) this.#take(key, { isEarly: true });
  }

  /** The screen that the machine rests on. */
  get #screen() {
    return this.reply.frames.at(-1);
  }

  /** Whether the key only changes a bet that is being made up, and so stakes and moves nothing. */
  #isHarmless(key) {
    return this.#screen.harmless_keys.includes(key);
  }

  #machineKey(key) {
    const isSoft = this.machine.hasSoftKeys && /^F[1-6]$/.test(key);
    if (isSoft || key.length === 1 || Object.values(NAMED_KEYS).includes(key)) return key;
    return NAMED_KEYS[key];
  }

  #take(key, { isEarly = false } = {}) {
    if (unsent?.seat === this.page.seat) {
      if (this.#isHarmless(key)) unsent.keys.push(key);
      return;
    }
    if (!isEarly && !this.#isHarmless(key)) {
      if (this.#queue.length) return; // the screen does not yet show the bet that it would make
      this.node.toggleAttribute("data-busy", true);
    }
    if (FIGURE.test(key) || this.#isHarmless(key)) this.isBetBegun = true;
    this.#queue.push({ key, isEarly });
    if (!this.#isSending) this.#sendQueue();
  }

  async #sendQueue() {
    this.#isSending = true;
    this.node.toggleAttribute("data-asking", true);
    try {
      while (this.#queue.length && !this.#isStopped) {
        const { key, isEarly } = this.#queue[0];
        if (!isEarly || this.#isHarmless(key)) await this.#press(key);
        this.#queue.shift();
      }
    } catch (error) {
      if (error instanceof Lost) this.#keepUnsent();
      this.#queue = [];
      explain(error, this.page.refused);
    } finally {
      this.#isSending = false;
      this.node.toggleAttribute("data-asking", false);
      this.node.toggleAttribute("data-busy", false);
    }
  }

  #keepUnsent() {
    const keys = this.#queue.map(({ key }) => (this.#isHarmless(key) ? key : ""));
    unsent = { seat: this.page.seat, step: this.reply.view.step, keys };
  }

  async #press(key) {
    const reply = await this.page.act("press", { key });
    if (reply.moved) {
      this.page.coach.clear();
      this.isBetBegun = this.#queue.length > 1;
    }
    for (const frame of reply.frames) {
      if (this.#isStopped) return;
      this.#draw(frame);
      const isTypingAhead = this.machine.hasSoftKeys && this.#queue.length > 1;
      this.#pace.start();
      if (!isTypingAhead) await this.#pace.wait(frame.pause);
    }
    this.#rest(reply);
    if (reply.is_new) markShown();
    if (reply.left) go();
  }

  #draw(frame) {
    this.machine.show(frame);
    if (frame.spoken !== this.#spoken) say(frame.spoken);
    this.#spoken = frame.spoken;
    const lines = frame.legend.map((line) => this.#legendLine(line));
    show(this.#legend, lines);
  }

  #legendLine(line) {
    const attributes = { name: line.key, tabindex: -1, onclick: () => this.#take(line.key) };
    const keys = each("kbd", this.#keysOf(line));
    const [label, aside] = line.label.split(/(?= \()/);
    return h("li", h("button", attributes, keys, label, aside && h("span", aside)));
  }

  #keysOf({ key, soft }) {
    return [soft.startsWith("F") && soft, key].filter(Boolean).map(spelled);
  }

  #rest(reply) {
    this.reply = reply;
    this.page.rested(reply);
    clearTimeout(this.#timer);
    if (reply.timer) this.#after(reply.timer.seconds, () => this.#take(reply.timer.key));
    if (reply.view.stage === "elsewhere") this.#after(LOOK_AGAIN_SECONDS, this.page.refresh);
  }

  /** The wait starts again while the player is looking at something else. */
  #after(seconds, act) {
    this.#timer = setTimeout(() => {
      const isAway = document.hidden || document.querySelector("dialog[open]");
      if (isAway || this.page.coach.isQuizzing || this.#isSending) this.#after(seconds, act);
      else act();
    }, seconds * 1000);
  }
}
