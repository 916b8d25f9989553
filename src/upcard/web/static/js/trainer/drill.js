// A drill: the server's questions, one after another. A right answer goes straight on.

import { explain, getSlowly, post } from "../api.js";
import { cardName, stillCard } from "../cards.js";
import { Felt } from "../casino/felt.js";
import { h, say, show } from "../dom.js";
import { bar } from "../frame.js";
import { Pace, moveButton } from "../input.js";
import { settingsDialog, settingsTool } from "../pages/settings.js";
import { go, link } from "../router.js";
import { keypad } from "./keypad.js";
import { trayPicture } from "./tray.js";

const SLIDE_SECONDS = 0.25;

export function drillPage({ name, title }, table, visit) {
  const drill = new Drill(name, visit, () => go("train", table));
  const back = { label: "Trainer", href: link("train", table) };
  const top = bar(title, settingsTool(), { back, figure: drill.score });
  return {
    title,
    node: h("div.room", { "data-keys": true }, top, drill.node),
    start: () => drill.next(),
    stop: () => drill.pace.hurry(),
    onKey: (event) => drill.onKey(event),
  };
}

class Drill {
  score = h("span.cash.score");
  pace = new Pace();
  #felt = new Felt([], { furnished: false });
  #stage = h("div.stage");
  #note = h("p.note");
  #prompt = h("p.question", null, "Getting ready…");
  #mark = h("p.mark");
  #controls = h("div.controls");
  node = h(
    "main.drilling",
    null,
    this.#stage,
    h("div.asking", null, this.#note, this.#prompt),
    this.#controls,
    this.#mark,
  );

  #keys = new Map();
  #isBusy = false;

  constructor(name, visit, finish) {
    Object.assign(this, { name, visit, finish });
  }

  onKey(event) {
    const field = this.#controls.querySelector("input");
    if (field && event.key.length === 1) field.focus();
    else if (field && event.key === "Enter") this.#controls.querySelector(".gold").click();
    else if (!event.repeat) this.#keys.get(event.key.toLowerCase())?.();
  }

  next() {
    return this.#busy(() => this.#pose());
  }

  async #busy(work) {
    if (this.#isBusy) return;
    this.#isBusy = this.node.toggleAttribute("data-asking", true);
    try {
      await work();
    } catch (error) {
      explain(error, (message) => this.#tell(message, "problem"));
    } finally {
      this.#isBusy = this.node.toggleAttribute("data-asking", false);
    }
  }

  async #pose() {
    const question = await getSlowly("train/question", { visit: this.visit, drill: this.name });
    const { felt, tray, cards, seconds_a_card, note, score } = question;
    this.score.textContent = score;
    this.#note.textContent = note;
    this.node.dataset.question = question.number;
    say(note);
    if (felt) this.#showFelt(felt, 0);
    else
      show(
        this.#stage,
        tray ? trayPicture(tray) : seconds_a_card ? stillCard(null) : cards.map(stillCard),
      );
    if (!seconds_a_card) return this.#ask(question);
    this.#prompt.textContent = `Count ${cards.length} cards, ${seconds_a_card} s each.`;
    say(this.#prompt.textContent);
    this.#offer([
      { key: "enter", label: "Start", act: () => this.#busy(() => this.#flash(question)) },
      { key: "s", label: "Speed", act: () => settingsDialog("flash") },
    ]);
  }

  async #flash(question) {
    this.#offer([]);
    this.#tell("");
    for (const card of question.cards) {
      if (this.pace.isHurried) return;
      show(this.#stage, h("div.flashed", null, stillCard(card)));
      say(cardName(card));
      await this.pace.wait(question.seconds_a_card);
    }
    show(this.#stage, stillCard(null));
    this.#ask(question);
  }

  #ask({ number, prompt, choices, felt, cards, seconds_a_card }) {
    const answer = (given) => this.#busy(() => this.#answer(number, given));
    this.#prompt.textContent = prompt;
    const seen = felt ? `The dealer shows the ${cardName(felt.dealer.cards[0])}.` : "";
    say([seconds_a_card ? "" : cards.map(cardName).join(", "), seen, prompt].join(" ").trim());
    if (choices.length) {
      this.#offer(choices.map(({ key, label }) => ({ key, label, act: () => answer(key) })));
    } else {
      this.#offer([]);
      show(this.#controls, keypad(prompt, answer)).querySelector("input").focus();
    }
  }

  async #answer(number, given) {
    const mark = await post("train/answer", {}, { visit: this.visit, number, given });
    this.score.textContent = mark.score;
    this.#tell(mark.text, mark.right ? "right" : "wrong");
    if (mark.felt) this.#showFelt(mark.felt, SLIDE_SECONDS);
    else if (mark.right) return this.#pose();
    if (mark.ends) this.#offerOne("Finish", this.finish);
    else this.#offerOne("Next", () => (this.#tell(""), this.next()));
  }

  #showFelt(felt, seconds) {
    if (!this.#felt.node.isConnected) show(this.#stage, this.#felt.node);
    this.#felt.show(felt, seconds);
  }

  #tell(text, kind = "") {
    const verdict = { right: "Right.", wrong: "Not quite." }[kind];
    this.#mark.className = `mark ${kind}`;
    show(this.#mark, verdict && h("strong", null, `${verdict} `), text);
    say(this.#mark.textContent);
  }

  #offerOne(label, act) {
    this.#offer([{ key: "enter", label, act }]);
  }

  #offer(choices) {
    this.#keys = new Map(choices.map(({ key, act }) => [key, act]));
    const buttons = choices.map(({ key, label, act }) => {
      const look = key === "enter" ? "gold" : label.toLowerCase().replace(/[^a-z]/g, "") || "tag";
      const shown = key[0].toUpperCase() + key.slice(1);
      return moveButton(`.button.move.${look}`, { name: key, label, key: shown }, act);
    });
    if (this.#controls.contains(document.activeElement)) this.node.focus();
    show(this.#controls, h("div.moves", null, buttons));
  }
}
