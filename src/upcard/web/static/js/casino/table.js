// A casino table: the felt, and the controls below it.

import { Refusal, explain } from "../api.js";
import { h, say, show, showKeepingFocus } from "../dom.js";
import { Pace, markShown, moveButton } from "../input.js";
import { Betting, Draft } from "./betting.js";
import { seatsDialog } from "./company.js";
import { Felt } from "./felt.js";

const ANNOUNCED = ["shuffle", "peek", "insurance", "side"];
const FIGURE = /^([\d$.,]|Backspace)$/;
const TURNS = { arrowleft: 1, arrowdown: 1, arrowright: -1, arrowup: -1 };
const BAD_INPUT = 400;

const drafts = new Map(); // by seat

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
  #isCleared = false; // the felt shows the next round's spots, and not the last round
  #betting = null;
  #draft;
  #nextBet = h("span.next-bet");
  #isStopped = false;

  /** `page` is what lies around the table: see pages/play.js. */
  constructor(page, reply) {
    Object.assign(this, { page, reply });
    if (!drafts.has(page.seat)) drafts.set(page.seat, new Draft());
    this.#draft = drafts.get(page.seat);
    const dock = h("div.dock", this.#prompt, this.#controls, this.#options);
    this.node = h("main.casino", this.felt.node, page.coach.node, dock);
    dock.addEventListener("keydown", (event) => this.#onKeyInField(event));
  }

  get isBetBegun() {
    return this.#draft.isBegun;
  }

  start() {
    this.#rest(this.reply);
    const { result, prompt } = this.reply.view;
    say([result?.reason, result?.headline, prompt].filter(Boolean).join(" "));
  }

  stop() {
    this.#isStopped = true;
    this.#pace.hurry();
  }

  onKey(event) {
    const key = event.key.toLowerCase();
    if (FIGURE.test(event.key)) {
      event.preventDefault(); // or the field would get it a second time
      this.#type(event.key);
    } else if (key in TURNS) {
      this.#betting?.turn(TURNS[key]);
    } else {
      this.#buttonFor(key)?.click();
    }
  }

  onEarlyKey({ key, repeat }) {
    if (FIGURE.test(key) && !repeat) this.#type(key, { isEarly: true });
  }

  /** While no bet can be made, a figure is kept for the next one. */
  #type(key, how) {
    if (this.#betting && !this.#isBusy) return this.#betting.type(key, how);
    if (!this.reply.view.felt.cash) return;
    this.#draft.typeAhead(key);
    this.#showNextBet();
  }

  #showNextBet() {
    const { ahead } = this.#draft;
    this.#nextBet.textContent = ahead && ` Next bet: ${ahead}`;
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
    this.#leaveField();
    this.#draft.isTyping = false;
    this.#pace.start();
    try {
      const reply = await this.page.act(action, body);
      this.page.coach.clear();
      await this.#animate(reply.view);
      this.#rest(reply);
      say(reply.view.prompt);
    } catch (error) {
      // A bad bet leaves the table as it is, and stays in its field to be mended.
      const isBadBet = action === "bet" && error instanceof Refusal && error.status === BAD_INPUT;
      this.#betting?.resume();
      explain(error, isBadBet ? this.#tell : this.page.refused);
    } finally {
      this.#setBusy(false);
    }
  }

  #tell = (message) => this.page.coach.tell(message, "problem");

  get #isBusy() {
    return this.node.hasAttribute("data-busy");
  }

  #setBusy(isBusy) {
    this.node.toggleAttribute("data-busy", isBusy);
  }

  async #animate({ events, beat, printed, small_print }) {
    say(events.map((event) => event.text).join(" "));
    for (const { kind, text, felt, seconds } of beat ? events : []) {
      if (this.#pace.isHurried) break;
      if (kind === "bet") this.felt.print(printed, small_print);
      this.felt.show(felt, beat * 1.2);
      this.felt.announce(ANNOUNCED.includes(kind) && text, "", kind === "side" ? "win" : "");
      this.felt.node.dataset.event = kind;
      show(this.#prompt, kind === "result" ? "" : text);
      this.page.showCash(felt.cash);
      await this.#pace.wait(seconds);
    }
  }

  /** So that a key hurries the deal, and is not typed into a bet that has been made. */
  #leaveField() {
    if (document.activeElement.matches(".dock input")) this.node.focus({ preventScroll: true });
  }

  /** The cards have stopped moving: draw the table as the reply has it, with its controls. */
  #rest(reply, { clearsCards = false } = {}) {
    if (this.#isStopped) return; // the draft now belongs to the page that has taken its place
    this.reply = reply;
    const { view } = reply;
    this.#draft.catchUp(view);
    delete this.felt.node.dataset.event;
    this.felt.print(view.printed, view.small_print);
    showKeepingFocus(this.#controls, this.node, this.#controlsFor(view));
    showKeepingFocus(this.#options, this.node, this.#optionsFor(view));
    if (clearsCards || !view.felt.spots.length) this.#showNextRound(view.slip.felt);
    else this.#showRound(view);
    this.#betting?.resume();
    this.#showNextBet();
    this.page.rested(reply);
    markShown();
  }

  #showRound({ felt, beat, result, lines, prompt }) {
    const reason = result && [result.reason, ...result.sides].join(" ");
    this.#isCleared = false;
    this.felt.show(felt, this.#isBusy && !this.#pace.isHurried ? beat : 0);
    this.felt.announce(result?.headline, reason, result?.verdict);
    const why = h("span.reason", reason && `${reason} `);
    const next = h("span.next", prompt, this.#nextBet);
    show(this.#prompt, h("span.said", why, lines.join(" ")), " ", next);
  }

  /** Clear the last round away, and show the next round's spots. */
  #showNextRound(felt) {
    this.#isCleared = true;
    this.felt.show(felt, this.reply.view.beat, this.#betting?.circlesFor);
    this.felt.announce();
    show(this.#prompt, h("span.next", this.reply.view.prompt));
  }

  #newBetting(view) {
    const isShowing = () => betting === this.#betting && !this.#isStopped;
    const betting = new Betting(view, this.#draft, this.page.query, {
      isShowing,
      deal: (amounts) => this.#act("bet", amounts),
      showFelt: (felt, { clearsCards }) => {
        if (!this.#isBusy && (clearsCards || this.#isCleared)) this.#showNextRound(felt);
      },
      showPays: (offer) => this.page.coach.showPays(offer),
      tell: this.#tell,
    });
    return betting;
  }

  #controlsFor(view) {
    this.#betting = view.limits && this.#newBetting(view);
    if (this.#betting) return [this.#betting.stakes, this.#betting.nodes];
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
      elsewhere: ["Look again", () => this.page.refresh()],
    }[view.stage];
    return moveButton(".button.gold", { name: "deal", label, key: "Enter" }, act);
  }

  #optionsFor({ stage, company, side_bets, can_watch }) {
    if (stage === "playing" || stage === "elsewhere") return [];
    const option = (name, label, key, act) => moveButton(".option", { name, label, key }, act);
    const toggle = () => this.#seat({}).catch((error) => explain(error, this.page.refused));
    const seats = () => seatsDialog(this.page.query, (change) => this.#seat(change));
    const sides = option("sides", "Side bets", "B", () => this.#betting.nextSide());
    return [
      option("company", company.is_alone ? "Company" : "Play alone", "C", toggle),
      option("seats", "Seats", "T", seats),
      side_bets.length > 0 && this.#betting && sides,
      can_watch && option("watch", "Watch", "W", () => this.#act("watch")),
    ];
  }

  async #seat(change) {
    this.#setBusy(true);
    const reply = await this.page.act("company", change).finally(() => this.#setBusy(false));
    this.#rest(reply, { clearsCards: true });
    say(`${reply.view.company.words}.`);
  }
}
