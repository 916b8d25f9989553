// The hand calculator. Cards are picked or typed, and the server reads them.

import { get, getSlowly } from "../api.js";
import { cardArt, cardName } from "../cards.js";
import { each, h, show } from "../dom.js";
import { button, problem, roomForProblem, segments, showProblems, tableChooser } from "../forms.js";
import { inputs, keepInputs, link } from "../router.js";
import { bars, encoded, latest, studyPage, tables, working } from "./parts.js";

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
  #keypad = h("div.stack.card-keys");
  #glance = h("b.upshot", { "aria-hidden": "true" }); // on a phone, the result is out of sight
  #result = h("section.panel.stack.worked-out", { "aria-live": "polite" });

  constructor(table) {
    this.table = table;
    const places = Object.keys(PLACES).map((name) => this.#place(name, inputs()[name] ?? ""));
    const felt = h("section.picked", places);
    this.node = h("div.beside", h("div", felt, this.#keypad), this.#result);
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
      const held = cards[name].map((card, at) => this.#card(name, card, at));
      show(place.held, held);
    }
    showProblems(this.node, problems);
    if (!isFirst) return;
    this.#drawKeypad();
    this.#aim(wanted || "hand");
  }

  value = latest(
    async (isOutdated) => {
      const { is_ready, wanted } = this.#picked;
      this.#glance.textContent = "";
      if (!is_ready) {
        const ask = { hand: "Pick your cards.", dealer: "Now pick what the dealer shows." }[wanted];
        return show(this.#result, h("p.nothing", ask ?? "Put right what is marked."));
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
      onfocus: () => this.#aim(name),
      oninput: () => this.#changed(),
    });
    const [held, total] = [h("div.held-cards"), h("span.hand-total")];
    const title = h("h2", PLACES[name], total);
    const onclick = () => this.#aim(name);
    const node = h(`div.place.for-${name}`, { onclick }, title, field, held, roomForProblem(field));
    this.#places[name] = { node, field, held, total };
    return node;
  }

  #card(name, card, at) {
    const onclick = () => this.#takeAway(name, at);
    const named = { "aria-label": `Take away the ${cardName(card)}`, title: "Take it away" };
    return h("button.still-card", { type: "button", ...named, onclick }, cardArt(card));
  }

  #drawKeypad() {
    const { ranks, suits } = this.#picked;
    const key = (rank) =>
      h("button", { type: "button", name: rank, onclick: () => this.#add(rank) }, rank);
    const clear = button("Clear", () => this.#clear(), "quiet");
    const onchange = ({ target }) => (this.#suit = target.value);
    const choices = [["", "Mixed suits"], ...suits.map((suit) => [suit, suit])];
    show(
      this.#keypad,
      h("div.aim", h("p"), this.#glance, clear),
      h("div.ranks", ranks.map(key)),
      suits.length > 0 && segments({ "aria-label": "Suit", onchange }, "suit", choices, ""),
    );
  }
}

const workedOut = ({ move, sentence, values, notes, dealer_title, dealer }) => [
  h("p.upshot", move),
  h("p", sentence),
  values.length > 0 && bars(values, { fromMiddle: true }),
  each("small", notes),
  h("h3", dealer_title),
  bars(dealer),
];
