// A casino table: the felt, and the controls below it.

import { Refusal, explain } from "../api.js";
import { h, say, show, showKeepingFocus } from "../dom.js";
import { Pace, markShown, moveButton } from "../input.js";
import { Betting } from "./betting.js";
import { seatsDialog } from "./company.js";
import { Felt } from "./felt.js";

const ANNOUNCED = ["shuffle", "peek", "side"];
const FIGURE = /^[\d$.,]$/;
const TURNS = { arrowleft: 1, arrowdown: 1, arrowright: -1, arrowup: -1 };
const BAD_INPUT = 400;

export class CasinoTable {
  keys = [
    ["H S D P R", "Hit, stand, double, split, surrender"],
    ["I N", "Take insurance, or not"],
    ["0–9", "Type a bet"],
    ["Enter", "Deal, at the bet shown"],
    ["C", "Company: other players come, or go"],
    ["T", "Seats: how many others, your spots, and where you sit"],
    ["B", "Side bets"],
    ["↑ ↓", "The next betting circle"],
    ["W", "Watch a round"],
    ["Any key", "Hurry the deal"],
  ];

  felt = new Felt();
  #pace = new Pace();
  #prompt = h("p.prompt");
  #controls = h("div.controls");
  #options = h("div.options");
  #isBusy = false;
  #betting = null;
  #typedAhead = "";

  /** `room` is the page around the table: see pages/play.js. */
  constructor(room, reply) {
    Object.assign(this, { room, reply });
    const dock = h("div.dock", null, this.#prompt, this.#controls, this.#options);
    this.node = h("main.casino", null, this.felt.node, room.coach.node, dock);
    dock.addEventListener("keydown", (event) => this.#onKeyInField(event));
  }

  start() {
    this.#rest(this.reply);
    this.#betting?.resume();
    const { result, prompt } = this.reply.view;
    say([result?.reason, result?.headline, prompt].filter(Boolean).join(" "));
  }

  stop() {
    this.#pace.hurry();
  }

  onKey(event) {
    const key = event.key.toLowerCase();
    if (FIGURE.test(key)) return this.#betting?.startTyping();
    if (key in TURNS) return this.#betting?.turn(TURNS[key]);
    this.#buttonFor(key)?.click();
  }

  onEarlyKey({ key }) {
    if (!FIGURE.test(key)) return;
    if (this.#isBusy) this.#typedAhead += key;
    else this.#betting?.startTyping(key);
  }

  #buttonFor(key) {
    const shortcut = (button) => button.getAttribute("aria-keyshortcuts").toLowerCase() === key;
    return [...this.node.querySelectorAll(".dock [aria-keyshortcuts]")].find(shortcut);
  }

  /** No amount has these letters in it, so they go on working while a bet is typed. */
  #onKeyInField(event) {
    if (!event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = /^[a-z]$/i.test(event.key) && this.#buttonFor(event.key.toLowerCase());
    if (!button) return;
    event.preventDefault();
    this.#leaveField();
    if (!event.repeat) button.click();
  }

  async #act(action, body) {
    if (this.#isBusy) return;
    this.#setBusy(true);
    this.#pace.start();
    try {
      const reply = await this.room.act(action, body);
      this.room.coach.clear();
      await this.#animate(reply.view);
      this.#rest(reply);
      say(reply.view.prompt);
    } catch (error) {
      // A bad bet leaves the table as it is, and stays in its field to be mended.
      const isBadBet = action === "bet" && error instanceof Refusal && error.status === BAD_INPUT;
      explain(error, isBadBet ? this.#tell : this.room.refused);
    } finally {
      this.#typedAhead = "";
      this.#setBusy(false);
    }
  }

  #tell = (message) => this.room.coach.tell(message, "problem");

  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    this.node.toggleAttribute("data-busy", isBusy);
  }

  async #animate({ events, beat, printed, small_print }) {
    say(events.map((event) => event.text).join(" "));
    if (events.length) this.#leaveField();
    for (const { kind, text, felt, seconds } of beat ? events : []) {
      if (this.#pace.isHurried) break;
      if (kind === "bet") this.felt.print(printed, small_print);
      this.felt.show(felt, beat * 1.2);
      this.felt.announce(ANNOUNCED.includes(kind) && text, "", kind === "side" ? "win" : "");
      this.felt.node.dataset.event = kind;
      show(this.#prompt, kind === "result" ? "" : text);
      this.room.showCash(felt.cash);
      await this.#pace.wait(seconds);
    }
  }

  /** So that a key hurries the deal, and is not typed into a bet that has been made. */
  #leaveField() {
    if (document.activeElement.matches(".dock input")) this.node.focus({ preventScroll: true });
  }

  #rest(reply, isCleared = false) {
    const { view } = (this.reply = reply);
    const { result, lines, prompt } = view;
    delete this.felt.node.dataset.event;
    this.felt.print(view.printed, view.small_print);
    showKeepingFocus(this.#controls, this.node, this.#controlsFor(view));
    showKeepingFocus(this.#options, this.node, this.#optionsFor(view));
    if (isCleared || !view.felt.spots.length) {
      this.#preview(view.empty);
    } else {
      this.felt.show(view.felt, this.#isBusy && !this.#pace.isHurried ? view.beat : 0);
      const reason = result && [result.reason, ...result.sides].join(" ");
      this.felt.announce(result?.headline, reason, result?.verdict);
      const more = lines.filter((line) => !result?.sides.includes(line)).join(" ");
      const said = h("span.said", null, h("span.reason", null, reason && `${reason} `), more);
      show(this.#prompt, said, " ", h("span.next", null, prompt));
    }
    this.room.rested(reply);
    if (this.#typedAhead) this.#betting?.startTyping(this.#typedAhead);
    markShown();
  }

  /** Clear the last round away, and show the next round's spots. */
  #preview(felt) {
    this.felt.show(felt, this.reply.view.beat, this.#betting?.circlesFor);
    this.felt.announce();
    show(this.#prompt, this.reply.view.prompt);
  }

  #controlsFor(view) {
    const betting = (this.#betting =
      view.limits &&
      new Betting(view, this.room.query, {
        deal: (amounts) => betting === this.#betting && this.#act("bet", amounts),
        preview: (felt) => betting === this.#betting && !this.#isBusy && this.#preview(felt),
        showPays: (offer) => this.room.coach.showPays(offer),
        tell: this.#tell,
      }));
    if (betting) return betting.nodes;
    if (view.stage === "playing") {
      const buttons = view.offers.map(({ move, label, key }) =>
        moveButton(`.button.move.${move}`, { name: move, label, key: key.toUpperCase() }, () =>
          this.#act("play", { move }),
        ),
      );
      return h("div.moves", { role: "group", "aria-label": "Your moves" }, buttons);
    }
    const [label, act] = {
      betting: ["Deal", () => this.#act("bet")],
      broke: ["Buy in again", () => this.#act("buy-in")],
      bank_broken: ["Start a new game", () => this.#act("buy-in")],
      elsewhere: ["Look again", () => this.room.refresh()],
    }[view.stage];
    return moveButton(".button.gold", { name: "deal", label, key: "Enter" }, act);
  }

  #optionsFor({ stage, company, side_bets, can_watch }) {
    if (stage === "playing" || stage === "elsewhere") return [];
    const option = (name, label, key, act) =>
      moveButton(".option", { name, label, key }, act);
    const isAlone = company.others + company.spots === 1;
    const toggle = () => this.#seat({}).catch((error) => explain(error, this.room.refused));
    const seats = () => seatsDialog(this.room.query, (change) => this.#seat(change));
    const sides = option("sides", "Side bets", "B", () => this.#betting.nextSide());
    const repeated = side_bets.filter(({ again }) => again);
    if (repeated.length) {
      sides.title = `Made again: ${repeated.map((it) => `${it.title} ${it.again.text}`).join(", ")}`;
      sides.append(h("i.badge", { "aria-hidden": "true" }, repeated.length));
    }
    return [
      option("company", isAlone ? "Company" : "Play alone", "C", toggle),
      option("seats", "Seats", "T", seats),
      side_bets.length > 0 && this.#betting && sides,
      can_watch && option("watch", "Watch", "W", () => this.#act("watch")),
    ];
  }

  async #seat(change) {
    this.#setBusy(true);
    const reply = await this.room.act("company", change).finally(() => this.#setBusy(false));
    this.#rest(reply, true);
    this.#betting?.resume();
    say(`${reply.view.company.words}.`);
  }
}
