// The hand calculator. Cards are picked or typed, and the server reads them.

import { get, getSlowly } from "../api.js";
import { cardArt, cardName } from "../cards.js";
import { h, show } from "../dom.js";
import { tableChooser } from "../frame.js";
import { inputs, keepInputs, link } from "../router.js";
import { bars, encoded, latest, problem, studyPage, tables, working } from "./parts.js";

const PLACES = { dealer: "Dealer", hand: "Your hand", seen: "Cards seen" };
const EXAMPLES = { dealer: "9", hand: "A 7", seen: "K 5 5 2" };

export async function calculator(named) {
  const { listings, table } = await tables(named);
  const page = new Calculator(table);
  await page.read();
  const carryOver = (name) => (location.hash = `${link("calculator", name)}?${encoded(inputs())}`);
  const chooser = tableChooser(listings, table, carryOver);
  return {
    ...studyPage("calculator", "Hand calculator", table, chooser, page.node),
    start: () => page.value(),
    onKey: (event) => page.onKey(event),
    onEarlyKey: (event) => page.onKey(event), // its keys only type cards
  };
}

class Calculator {
  #places = {};
  #target = "hand";
  #suit = "";
  #picked; // the server's reading of what is typed
  #keypad = h("div.card-keys");
  #glance = h("b.upshot", { "aria-hidden": "true" }); // on a phone, the result is out of sight
  #result = h("section.panel.worked-out", { "aria-live": "polite" });

  constructor(table) {
    this.table = table;
    const felt = h(
      "section.picked",
      null,
      Object.keys(PLACES).map((name) => this.#place(name, inputs()[name] ?? "")),
    );
    this.node = h("div.beside", null, h("div", null, felt, this.#keypad), this.#result);
  }

  get #typed() {
    const entries = Object.entries(this.#places).map(([name, { field }]) => [name, field.value]);
    return Object.fromEntries(entries.filter(([, text]) => text));
  }

  async read() {
    const isFirst = !this.#picked;
    this.#picked = await get("study/cards", { table: this.table, ...this.#typed });
    const { cards, totals, problems, takes_seen, wanted } = this.#picked;
    for (const [name, place] of Object.entries(this.#places)) {
      place.node.hidden = name === "seen" && !takes_seen && !place.field.value;
      place.total.textContent = totals[name] ?? (cards.seen.length || "");
      place.problem.textContent = problems[name] ?? "";
      place.field.setAttribute("aria-invalid", name in problems);
      show(
        place.held,
        cards[name].map((card, at) => this.#card(name, card, at)),
      );
    }
    if (isFirst) this.#drawKeypad();
    if (isFirst) this.#aim(wanted || "hand");
  }

  value = latest(
    async (isOutdated) => {
      const { is_ready, wanted } = this.#picked;
      this.#glance.textContent = "";
      if (!is_ready) {
        const ask = { hand: "Pick your cards.", dealer: "Now pick what the dealer shows." }[wanted];
        return show(this.#result, h("p.nothing", null, ask ?? "Put right what is marked."));
      }
      if (!this.#result.querySelector(".upshot")) show(this.#result, working("Working it out…"));
      this.#result.setAttribute("aria-busy", true);
      const asked = getSlowly("study/values", { table: this.table, ...this.#typed });
      const found = await asked.finally(() => this.#result.removeAttribute("aria-busy"));
      if (isOutdated()) return;
      show(this.#result, workedOut(found));
      if (found.values.length) this.#glance.textContent = found.move;
    },
    (message) => show(this.#result, problem(message)),
  );

  onKey(event) {
    const key = { 0: "10", 1: "A", T: "10" }[event.key.toUpperCase()] ?? event.key.toUpperCase();
    if (event.repeat) return;
    if (event.key === "Backspace") this.#takeAway(this.#target, -1);
    else if (this.#picked.ranks.includes(key)) this.#add(key);
  }

  #reread = latest(
    async (isOutdated) => {
      await this.read();
      if (!isOutdated()) this.value();
    },
    (message) => show(this.#result, problem(message)),
  );

  #changed() {
    keepInputs(this.#typed);
    this.#reread();
  }

  #words = (name) => this.#places[name].field.value.split(/[\s,;]+/).filter(Boolean);

  #add(rank) {
    const [name, shows] = [this.#target, this.#picked.dealer_shows];
    const isFull = name === "dealer" && this.#words(name).length >= shows;
    const words = [...(isFull ? [] : this.#words(name)), rank + this.#suit];
    this.#places[name].field.value = words.join(" ");
    // Two cards for the player, then the dealer's, and then any more for the player.
    const dealerWaits = this.#words("dealer").length < shows;
    if (name === "hand" && words.length === 2 && dealerWaits) this.#aim("dealer");
    if (name === "dealer" && !dealerWaits && !isFull) this.#aim("hand");
    this.#changed();
  }

  #takeAway(name, at) {
    const words = this.#words(name);
    words.splice(at, 1);
    this.#places[name].field.value = words.join(" ");
    this.#aim(name);
    this.#changed();
  }

  #clear() {
    for (const { field } of Object.values(this.#places)) field.value = "";
    this.#aim("hand");
    this.#changed();
  }

  #aim(name) {
    this.#target = name;
    for (const [each, { node }] of Object.entries(this.#places))
      node.toggleAttribute("data-target", each === name);
    this.#keypad.querySelector("p").textContent = `Add to: ${PLACES[name].toLowerCase()}`;
  }

  #place(name, value) {
    const field = h("input", {
      name,
      value,
      placeholder: `e.g. ${EXAMPLES[name]}`,
      maxlength: 1200,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      "aria-label": PLACES[name],
      "aria-describedby": `problem-${name}`,
      onfocus: () => this.#aim(name),
      oninput: () => this.#changed(),
    });
    const [held, total] = [h("div.held-cards"), h("span.hand-total")];
    const problem = h("p.problem", { id: `problem-${name}`, role: "alert" });
    const title = h("h2", null, PLACES[name], total);
    const onclick = () => this.#aim(name);
    const node = h(`div.place.for-${name}`, { onclick }, title, field, held, problem);
    this.#places[name] = { node, field, held, total, problem };
    return node;
  }

  #card(name, card, at) {
    const onclick = () => this.#takeAway(name, at);
    const named = { "aria-label": `Take away the ${cardName(card)}`, title: "Take it away" };
    return h("button.still-card", { type: "button", ...named, onclick }, cardArt(card));
  }

  #drawKeypad() {
    const { ranks, suits } = this.#picked;
    const key = (label, onclick, kind = "rank") =>
      h(`button.${kind}`, { type: "button", name: label, onclick }, label);
    const suit = (value) =>
      h(
        "label",
        null,
        h("input.unseen", { type: "radio", name: "suit", value, checked: !value }),
        value || "Mixed suits",
      );
    const onchange = ({ target }) => (this.#suit = target.value);
    const choice = { role: "radiogroup", "aria-label": "Suit", onchange };
    show(
      this.#keypad,
      h(
        "div.aim",
        null,
        h("p"),
        this.#glance,
        key("Clear", () => this.#clear(), "button.quiet"),
      ),
      h(
        "div.ranks",
        null,
        ranks.map((rank) => key(rank, () => this.#add(rank))),
      ),
      suits.length > 0 && h("div.segments", choice, ["", ...suits].map(suit)),
    );
  }
}

const workedOut = ({ move, sentence, values, notes, dealer_title, dealer }) => [
  h("p.upshot", null, move),
  h("p", null, sentence),
  values.length > 0 && bars(values, { fromMiddle: true }),
  notes.map((note) => h("small", null, note)),
  h("h3", null, dealer_title),
  bars(dealer),
];
