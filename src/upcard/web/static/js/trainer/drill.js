// A drill: the API's questions, one after another. A verdict is shown under its own question.

import { explain, getSlowly, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { agrees, bar } from "../frame.js";
import { Pace, markShown, moveButton, nextHurry } from "../input.js";
import { settingsDialog, settingsTool } from "../pages/settings.js";
import { go, link } from "../router.js";
import { keypad } from "./keypad.js";
import { Stage, groupsOf } from "./stage.js";

const SLIDE_SECONDS = 0.25;
const VERDICT_SECONDS = { chosen: 0.8, typed: 1.4 }; // after a right answer, unless a key comes
const TICK_MS = 100;

/** `back` and `onward` are each {label, href}, for a drill that is a step among others. */
export function drillPage({ name, title }, table, ticket, { back, onward } = {}) {
  const drill = new Drill(name, table, ticket, onward);
  back ??= { label: "Trainer", href: link("train", table) };
  const tools = onward ? h("a.tool.skip", { href: onward.href }, "Skip") : settingsTool();
  const top = bar(title, tools, { back, figure: drill.score });
  return {
    title,
    node: h("div.room", { "data-keys": true }, top, drill.node),
    start: () => drill.next(),
    stop: () => drill.stop(),
    onKey: (event) => drill.onKey(event),
    onEarlyKey: (event) => drill.onEarlyKey(event),
  };
}

const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));
const isTimed = (it) => Boolean(it.seconds_a_card || it.against_clock || it.seconds_shown);

/** What a timed question says before it starts. */
function instructions({ cards, cards_at_once, seconds_a_card, seconds_shown, against_clock }) {
  const count = `Count ${cards.length} cards`;
  if (against_clock) return `${count} against the clock. Any key or tap turns the next.`;
  if (seconds_shown) return `Count every card on the table, in ${seconds_shown} s.`;
  return `${count}, ${seconds_a_card} s ${cards_at_once > 1 ? "a pair" : "each"}.`;
}

class Drill {
  score = h("span.cash.score");
  #stage = new Stage();
  #note = h("p.note");
  #prompt = h("p.question", h("span.waiting", "Getting ready…"));
  #mark = h("p.mark");
  #controls = h("div.controls");
  node = h(
    "main.drilling",
    this.#stage.node,
    h("div.asking", this.#note, this.#prompt),
    this.#controls,
    this.#mark,
  );

  #pace = new Pace();
  #keys = new Map();
  #typedEarly = null; // an answer that is begun while the last cards are still in sight
  #isStopped = false;

  constructor(name, table, ticket, onward) {
    Object.assign(this, { name, table, ticket, onward });
  }

  onKey(event) {
    const field = this.#controls.querySelector("input");
    if (field && event.key.length === 1) return field.focus();
    if (field && event.key === "Enter") this.#controls.querySelector(".gold").click();
    else this.#keys.get(event.key.toLowerCase())?.();
  }

  onEarlyKey({ key, repeat }) {
    if (repeat || !/^[\d.+-]$/.test(key)) return;
    const field = this.#controls.querySelector("input");
    if (field) field.value += key;
    else if (this.#typedEarly !== null) this.#typedEarly += key;
  }

  next() {
    return this.#busy(() => this.#poseQuestion());
  }

  stop() {
    this.#isStopped = true;
    this.#pace.hurry();
  }

  /** Does one piece of work at a time. Meanwhile, input only hurries it. */
  async #busy(work) {
    if (this.node.hasAttribute("data-busy")) return;
    this.node.toggleAttribute("data-busy", true);
    try {
      await work();
    } catch (error) {
      explain(error, (message) => this.#tell(message, "problem"));
    } finally {
      this.node.toggleAttribute("data-busy", false);
    }
  }

  async #poseQuestion() {
    const asked = { ticket: this.ticket, drill: this.name };
    const question = await getSlowly("train/question", asked).catch((error) => {
      show(this.#prompt);
      this.#offerOne("Try again", () => this.next());
      throw error;
    });
    const { felt, tray, cards, picture } = question;
    this.node.classList.toggle("wordy", !(felt || tray || cards.length || picture));
    this.score.textContent = question.score;
    const restart = { type: "button", onclick: () => this.#offerRestart() };
    show(this.#note, question.note, question.can_restart && h("button", restart, "Start again"));
    this.node.dataset.question = question.number;
    this.#tell("");
    say(question.note);
    if (isTimed(question)) return this.#offerStart(question);
    this.#stage.showStill(question);
    this.#ask(question);
  }

  async #offerRestart() {
    const warning = "This check-out will be given up, and another begun.";
    if (!(await agrees("Start again", warning, { no: "Go on with it", yes: "Give it up" }))) return;
    await this.#busy(async () => {
      await post("train/restart", {}, { ticket: this.ticket });
      await this.#poseQuestion();
    });
  }

  #offerStart(question) {
    this.#stage.cover();
    this.#say(instructions(question));
    const start = () => this.#busy(() => this.#run(question));
    const speed = { key: "s", label: "Speed", act: () => settingsDialog("flash") };
    const others = question.against_clock ? [] : [speed];
    this.#offer([{ key: "enter", label: "Start", act: start }, ...others]);
  }

  async #run(question) {
    this.#offer([]);
    this.#typedEarly = question.against_clock ? null : "";
    let seconds;
    if (question.against_clock) {
      seconds = await this.#race(groupsOf(question));
    } else if (question.seconds_shown) {
      this.#stage.showStill(question);
      await sleep(question.seconds_shown);
    } else {
      for (const group of groupsOf(question)) {
        if (this.#isStopped) return;
        this.#stage.flash(group);
        await sleep(question.seconds_a_card);
      }
    }
    this.#stage.cover();
    this.#ask(question, seconds);
  }

  /** Each key or tap turns the next cards. Resolves to the seconds that all of them took. */
  async #race(groups) {
    const began = performance.now();
    const elapsed = () => (performance.now() - began) / 1000;
    const tick = () =>
      this.#isStopped ? clearInterval(clock) : show(this.#prompt, `${elapsed().toFixed(1)} s`);
    const clock = setInterval(tick, TICK_MS);
    for (const group of groups) {
      this.#stage.flash(group);
      await nextHurry();
      if (this.#isStopped) break;
    }
    clearInterval(clock);
    return elapsed();
  }

  #ask(question, seconds) {
    const answer = (given) => this.#busy(() => this.#answer(question, given, seconds));
    const { prompt, choices } = question;
    this.#say(prompt);
    if (choices.length === 1) return this.#offerOne(choices[0].label, () => answer(choices[0].key));
    this.#offer(choices.map((choice) => ({ ...choice, act: () => answer(choice.key) })));
    if (choices.length) return;
    const field = show(this.#controls, keypad(prompt, answer)).querySelector("input");
    field.value = this.#typedEarly ?? "";
    field.focus();
    this.#typedEarly = null;
  }

  async #answer(question, given, seconds) {
    const { number, choices } = question;
    const mark = await post("train/answer", {}, { ticket: this.ticket, number, given, seconds });
    this.score.textContent = mark.score;
    const isReading = choices.length === 1; // a page to read, with nothing to get wrong
    this.#tell(mark.text, isReading ? "moral" : mark.right ? "right" : "wrong");
    if (mark.felt) this.#stage.showFelt(mark.felt, SLIDE_SECONDS);
    if (mark.picture) this.#stage.showPicture(mark.picture);
    if (mark.ends) return this.#offerWaysOn(mark);
    const needsReading = !mark.right || mark.stays || mark.felt || isReading || isTimed(question);
    const label = mark.asks_again ? "Try again" : "Next";
    if (needsReading) return this.#offerOne(label, () => this.next());
    await this.#linger(VERDICT_SECONDS[choices.length ? "chosen" : "typed"]);
    if (!this.#isStopped) await this.#poseQuestion();
  }

  /** The first of them is the one that Enter takes. */
  #offerWaysOn({ sit_at, next_drill }) {
    const { onward, table } = this;
    const ways = [
      onward && { label: `Next: ${onward.label}`, act: () => (location.hash = onward.href) },
      sit_at && { label: "Play", act: () => go("play", sit_at) },
      next_drill && {
        key: "w",
        label: "The whole chart",
        act: () => go("train", table, next_drill),
      },
      next_drill && { key: "a", label: "Again", act: () => this.next() },
    ].filter(Boolean);
    const [first = { label: "Finish", act: () => go("train", table) }, ...others] = ways;
    this.#offer([{ ...first, key: "enter" }, ...others]);
  }

  async #linger(seconds) {
    this.node.focus({ preventScroll: true });
    this.#pace.start();
    await this.#pace.wait(seconds);
  }

  #say(prompt) {
    show(this.#prompt, prompt);
    say(prompt);
  }

  #tell(text, kind = "") {
    const verdict = { right: "Right.", wrong: "Not quite." }[kind];
    this.#mark.className = `mark ${kind}`;
    show(this.#mark, verdict && h("strong", `${verdict} `), text);
    say(this.#mark.textContent);
  }

  #offerOne(label, act) {
    this.#offer([{ key: "enter", label, act }]);
  }

  #offer(choices) {
    this.#keys = new Map(choices.map(({ key, act }) => [key, act]));
    const buttons = choices.map(({ key, label, move, act }) => {
      const shown = key[0].toUpperCase() + key.slice(1);
      const look = key === "enter" ? "gold" : (move ?? "tag");
      return moveButton(`.button.move.${look}`, { name: label, label, key: shown }, act);
    });
    if (this.#controls.contains(document.activeElement)) this.node.focus();
    show(this.#controls, h("div.moves", buttons));
    markShown();
  }
}
