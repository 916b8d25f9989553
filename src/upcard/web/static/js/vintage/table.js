// A vintage table: keys go to the machine on the server, and its screens come back as pictures.

import { buildMachine } from "../../machines/machine.js";
import { explain } from "../api.js";
import { h, say, show } from "../dom.js";
import { Pace, isEcho, isUnseen, markShown } from "../input.js";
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
const legendOf = (reply) => reply.frames.at(-1).legend;

export class VintageTable {
  #pace = new Pace();
  #legend = h("ul.legend", { "aria-label": "Keys" });
  #typedAhead = [];
  #state = "ready"; // or "asking", "dealing", "stopped"
  #mayRepeat = true;
  #timer;

  /** `room` is the page around the table: see pages/play.js. */
  constructor(room, reply) {
    this.room = room;
    this.reply = reply;
    this.machine = buildMachine(reply.table.screen, (key) => this.#take(key, isEcho()));
    const plinth = h("div.plinth", { onclick: () => this.#cutPause() }, this.machine.element);
    this.node = h(
      "main.vintage",
      { "data-machine": reply.table.screen },
      plinth,
      room.coach.node,
      this.#legend,
    );
  }

  get keys() {
    return legendOf(this.reply).map((line) => [this.#keysOf(line).join(" or "), line.label]);
  }

  start() {
    this.#draw(this.reply.frames.at(-1));
    this.#rest(this.reply);
  }

  stop() {
    this.#state = "stopped";
    clearTimeout(this.#timer);
    this.#pace.hurry();
    this.machine.destroy();
  }

  onKey(event) {
    const isSoft = this.machine.hasSoftKeys && /^F[1-6]$/.test(event.key);
    const key = isSoft || event.key.length === 1 ? event.key : NAMED_KEYS[event.key];
    if (!key) return;
    event.preventDefault(); // F5 is a tab here, and not a reload
    this.machine.flash(key);
    this.#take(key, event.repeat);
  }

  #cutPause() {
    if (this.#state === "dealing" && !isEcho()) this.#pace.hurry();
  }

  #take(key, repeats) {
    if (this.#state === "dealing" && !repeats) this.#pace.hurry();
    this.#typedAhead.push({ key, repeats, isEarly: this.#state === "dealing" || isUnseen() });
    if (this.#state === "ready") this.#pressAll();
  }

  async #pressAll() {
    try {
      while (this.#typedAhead.length && this.#state !== "stopped") {
        const { key, repeats, isEarly } = this.#typedAhead.shift();
        // A key pressed before the cards were seen does nothing, unless it types the next bet.
        if (isEarly && !this.#typesBet(key)) continue;
        if (!repeats || this.#mayRepeat) await this.#press(key);
      }
    } catch (error) {
      this.#typedAhead = [];
      explain(error, (message) => this.room.refused(message));
    } finally {
      this.#become("ready");
    }
  }

  #typesBet(key) {
    return this.machine.hasSoftKeys && FIGURE.test(key);
  }

  async #press(key) {
    this.#become("asking");
    const before = this.reply;
    const reply = await this.room.act("press", { key });
    // A held key may run the bet up, but never makes a second move or turns a second page.
    const isSamePage = JSON.stringify(legendOf(reply)) === JSON.stringify(legendOf(before));
    this.#mayRepeat = !reply.moved && (isSamePage || /^\d$/.test(key));
    if (reply.moved) {
      for (const typed of this.#typedAhead) typed.isEarly = true;
      this.room.coach.clear();
    }
    for (const frame of reply.frames) {
      if (this.#state === "stopped") return;
      this.#draw(frame);
      if (!frame.pause) continue;
      this.#become("dealing");
      if (this.#typedAhead.some(({ key }) => this.#typesBet(key))) continue;
      this.#pace.start();
      await this.#pace.wait(frame.pause);
    }
    this.#rest(reply);
    if (reply.moved) markShown();
    if (reply.left) go();
  }

  #become(state) {
    if (this.#state !== "stopped") this.#state = state;
    this.node.toggleAttribute("data-busy", state !== "ready");
  }

  #draw(frame) {
    this.machine.show(frame);
    if (frame.spoken !== this.spoken) say((this.spoken = frame.spoken));
    const line = (line) => {
      const keys = this.#keysOf(line).map((key) => h("kbd", null, key));
      const [label, aside] = line.label.split(/(?= \()/);
      const onclick = () => this.#take(line.key, isEcho());
      return h(
        "li",
        null,
        h(
          "button",
          { name: line.key, tabindex: -1, onclick },
          keys,
          label,
          aside && h("span", null, aside),
        ),
      );
    };
    show(this.#legend, frame.legend.map(line));
  }

  #keysOf({ key, soft }) {
    return [soft.startsWith("F") && soft, key].filter(Boolean).map(spelled);
  }

  #rest(reply) {
    this.reply = reply;
    this.room.rested(reply);
    clearTimeout(this.#timer);
    if (reply.timer) this.#after(reply.timer.seconds, () => this.#take(reply.timer.key, false));
    if (reply.view.stage === "elsewhere") this.#after(LOOK_AGAIN_SECONDS, this.room.refresh);
  }

  /** The wait starts again while the player is looking at something else. */
  #after(seconds, act) {
    this.#timer = setTimeout(() => {
      const isAway = document.hidden || document.querySelector("dialog[open]");
      if (isAway || this.room.coach.isQuizzing || this.#state !== "ready")
        this.#after(seconds, act);
      else act();
    }, seconds * 1000);
  }
}
