// A vintage table: keys go to the machine on the server, and its screens come back as pictures.

import { buildMachine } from "../../machines/machine.js";
import { explain, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { Pace, isEcho } from "../input.js";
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
const LOOK_AGAIN_SECONDS = 1.5;

const spelled = (key) => key[0].toUpperCase() + key.slice(1);
const legendOf = (sight) => sight.frames.at(-1).legend;

export class VintageTable {
  #pace = new Pace();
  #legend = h("ul.legend", { "aria-label": "Keys" });
  #typedAhead = [];
  #state = "ready"; // or "asking", "dealing", "stopped"
  #mayRepeat = true;
  #timer;

  /** `room` is the page around the table: see pages/play.js. */
  constructor(room, sight) {
    this.room = room;
    this.sight = sight;
    this.machine = buildMachine(sight.table.screen, (key) => this.#take(key, isEcho()));
    this.hasSoftKeys = sight.table.screen !== "ts2068";
    const plinth = h("div.plinth", { onclick: () => this.#cutPause() }, this.machine.element);
    this.node = h("main.vintage", null, plinth, room.coach.node, this.#legend);
  }

  get keys() {
    return legendOf(this.sight).map((line) => [this.#keysOf(line).join(" or "), line.label]);
  }

  start() {
    this.#draw(this.sight.frames.at(-1));
    this.#rest(this.sight);
  }

  stop() {
    this.#state = "stopped";
    clearTimeout(this.#timer);
    this.#pace.hurry();
    this.machine.destroy();
  }

  onKey(event) {
    const isSoft = this.hasSoftKeys && /^F[1-6]$/.test(event.key);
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
    if (this.#state === "dealing") return repeats || this.#pace.hurry();
    this.#typedAhead.push({ key, repeats });
    if (this.#state === "ready") this.#pressAll();
  }

  async #pressAll() {
    try {
      while (this.#typedAhead.length && this.#state !== "stopped") {
        const { key, repeats } = this.#typedAhead.shift();
        if (!repeats || this.#mayRepeat) await this.#press(key);
      }
    } catch (error) {
      this.#typedAhead = [];
      explain(error, (message) => this.room.refused(message));
    } finally {
      this.#become("ready");
    }
  }

  async #press(key) {
    this.#become("asking");
    const before = this.sight;
    const sight = await post("press", this.room.query, { step: before.view.step, key });
    // A held key may run the bet up, but never makes a second move or turns a second page.
    const isSamePage = JSON.stringify(legendOf(sight)) === JSON.stringify(legendOf(before));
    this.#mayRepeat = !sight.moved && (isSamePage || /^\d$/.test(key));
    if (sight.moved) {
      this.#typedAhead = []; // those keys were pressed before these cards were seen
      this.room.acted(sight.view);
    }
    for (const frame of sight.frames) {
      if (this.#state === "stopped") return;
      this.#draw(frame);
      if (!frame.pause) continue;
      this.#become("dealing");
      this.#pace.start();
      await this.#pace.wait(frame.pause);
    }
    this.#rest(sight);
    if (sight.left) go();
  }

  #become(state) {
    if (this.#state !== "stopped") this.#state = state;
    this.node.toggleAttribute("data-busy", state !== "ready");
  }

  #draw(frame) {
    this.machine.show(frame);
    if (frame.spoken !== this.spoken) say((this.spoken = frame.spoken));
    const line = (line) =>
      h(
        "li",
        null,
        this.#keysOf(line).map((key) => h("kbd", null, key)),
        line.label,
      );
    show(this.#legend, frame.legend.map(line));
  }

  #keysOf({ key, soft }) {
    return [soft.startsWith("F") && soft, key].filter(Boolean).map(spelled);
  }

  #rest(sight) {
    this.sight = sight;
    this.room.rested(sight);
    clearTimeout(this.#timer);
    if (sight.timer) this.#after(sight.timer.seconds, () => this.#take(sight.timer.key, false));
    if (sight.view.stage === "elsewhere") this.#after(LOOK_AGAIN_SECONDS, this.room.refresh);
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
