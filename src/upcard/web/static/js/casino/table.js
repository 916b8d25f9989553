// A casino table: the felt, and the controls below it.

import { explain } from "../api.js";
import { h, say, showKeepingFocus } from "../dom.js";
import { Pace, moveButton } from "../input.js";
import { Betting } from "./betting.js";
import { Felt } from "./felt.js";

// How long each kind of event holds the table, in beats.
const HOLDS = { shuffle: 3, peek: 2.5, reveal: 1.7, dealer_card: 1.3, move: 0.5, result: 0 };

export class CasinoTable {
  keys = [
    ["H S D P R", "Hit, stand, double, split, surrender"],
    ["I N", "Take insurance, or not"],
    ["0–9", "Type a bet"],
    ["Enter", "Deal, at the bet shown"],
  ];

  #pace = new Pace();
  #prompt = h("p.prompt");
  #controls = h("div.controls");
  #isBusy = false;
  #betting = null;

  /** `room` is the page around the table: see pages/play.js. */
  constructor(room, reply) {
    this.room = room;
    this.reply = reply;
    this.felt = new Felt(reply.table.printed);
    this.felt.node.addEventListener("click", () => this.#pace.hurry());
    const dock = h("div.dock", null, this.#prompt, this.#controls);
    this.node = h("main.casino", null, this.felt.node, room.coach.node, dock);
  }

  start() {
    this.#rest(this.reply);
    const { result, prompt } = this.reply.view;
    say([result?.reason, result?.headline, prompt].filter(Boolean).join(" "));
  }

  stop() {
    this.#pace.hurry();
  }

  onKey(event) {
    if (event.repeat) return;
    if (this.#isBusy) return this.#pace.hurry();
    const key = event.key.toLowerCase();
    const offer = this.reply.view.offers.find((offer) => offer.key === key);
    if (offer) this.#act("play", { move: offer.move });
    else if (key === "enter") this.#controls.querySelector(".gold")?.click();
    else if (/^[\d$.]$/.test(key)) this.#betting?.startTyping();
  }

  async #act(action, body) {
    if (this.#isBusy) return this.#pace.hurry();
    this.#setBusy(true);
    this.#pace.start();
    try {
      const reply = await this.room.act(action, body);
      this.room.coach.clear();
      await this.#animate(reply);
      this.#rest(reply);
      say(reply.view.prompt);
    } catch (error) {
      explain(error, (message) => this.room.refused(message));
    } finally {
      this.#setBusy(false);
    }
  }

  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    this.node.toggleAttribute("data-busy", isBusy);
  }

  async #animate({ view, beat }) {
    say(view.events.map((event) => event.text).join(" "));
    for (const { kind, text, felt } of beat ? view.events : []) {
      if (this.#pace.isHurried) break;
      this.felt.show(felt, beat * 1.2);
      this.felt.announce(["shuffle", "peek"].includes(kind) && text);
      this.felt.showTray(view.tray && trayDuring(view.tray, felt));
      this.felt.node.dataset.event = kind;
      this.#prompt.textContent = kind === "result" ? "" : text;
      this.room.showCash(felt.cash);
      await this.#pace.wait(beat * (HOLDS[kind] ?? 1));
    }
  }

  #rest(reply) {
    const { view, beat } = (this.reply = reply);
    const isBare = !view.felt.hands.length && view.limits;
    if (isBare) this.#preview(view.limits.again);
    else this.felt.show(view.felt, this.#isBusy && !this.#pace.isHurried ? beat : 0);
    delete this.felt.node.dataset.event;
    this.felt.showTray(view.tray);
    if (view.result)
      this.felt.announce(view.result.headline, view.result.reason, view.result.verdict);
    else this.felt.announce();
    this.#prompt.replaceChildren(h("span.lines", null, view.lines.join(" ")), " ", view.prompt);
    showKeepingFocus(this.#controls, this.node, this.#controlsFor(reply));
    this.room.rested(reply);
  }

  /** Clear the last round away, and put these chips out. */
  #preview(stake) {
    const hands = [{ cards: [], stake: stake.cents ? stake : null }];
    this.felt.show({ dealer: { cards: [] }, hands }, this.reply.beat);
    this.felt.announce();
    this.#prompt.textContent = this.reply.view.prompt;
  }

  #controlsFor({ view, exact }) {
    const deal = (amount) => this.#act("bet", { amount });
    const preview = (stake) => this.#isBusy || this.#preview(stake);
    this.#betting = view.limits && new Betting(view.limits, exact, { deal, preview });
    if (this.#betting) return this.#betting.nodes;
    if (view.stage === "playing") {
      const buttons = view.offers.map(({ move, label, key }) =>
        moveButton(`.button.move.${move}`, { name: move, label, key: key.toUpperCase() }, () =>
          this.#act("play", { move }),
        ),
      );
      return h("div.moves", { role: "group", "aria-label": "Your moves" }, buttons);
    }
    const [label, act] = {
      betting: ["Deal", () => deal(null)],
      broke: ["Buy in again", () => this.#act("buy-in")],
      bank_broken: ["Start a new game", () => this.#act("buy-in")],
      elsewhere: ["Look again", () => this.room.refresh()],
    }[view.stage];
    return moveButton(".button.gold", { name: "deal", label, key: "Enter" }, act);
  }
}

/** The View's tray is the one after the last card. */
function trayDuring(tray, { dealer, hands }) {
  const out = [dealer, ...hands].flatMap((hand) => hand.cards).length;
  return { ...tray, left: tray.size - tray.discarded - out, shuffle_next: false };
}
