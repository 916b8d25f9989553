// Making up the bets, from chips or by typing. The page keeps only what is typed in each circle
// and which chips were tapped. The game's slip says what they come to.

import { Refusal, explain, post } from "../api.js";
import { chip, pile } from "../chips.js";
import { h, say, show } from "../dom.js";
import { moveButton } from "../input.js";

const SIDES_NAMED = 2; // with more, their titles would not fit a phone

/** What the player has done to the slip. It outlasts a page that is drawn afresh. */
export class Draft {
  typed = {}; // by circle; any other circle has its last bet
  chips = []; // tapped, and not yet counted by the game: {circles, cents}
  chosen = null; // the circles that the field and the chips change
  isTyping = false; // the next figure goes on with the last, and does not take its place
  ahead = ""; // typed while no bet could be made
  #played = null;

  get isBegun() {
    return Boolean(this.ahead || this.chips.length || Object.keys(this.typed).length);
  }

  /** Once a round has been dealt, the amounts that were made up for it are done with. */
  catchUp({ stage, played }) {
    if (stage === "playing" || played !== this.#played) {
      // If the deal's reply was lost, the next bet may have been begun in the old field.
      if (this.isTyping && !this.ahead) this.ahead = this.typed[this.chosen?.[0]] ?? "";
      Object.assign(this, { typed: {}, chips: [], chosen: null });
    }
    this.#played = played;
  }

  typeAhead(key) {
    this.ahead = edited(this.isTyping || key === "Backspace" ? this.ahead : "", key);
    this.isTyping = true;
  }
}

const edited = (text, key) => (key === "Backspace" ? text.slice(0, -1) : text + key);
const namesOf = (circles) => circles.map(({ name }) => name);

export class Betting {
  /** The line that lists every stake, when the field alone does not show them all. */
  stakes = h("span.stakes");

  #slip;
  #changes = 0;
  #isCounted = true; // whether the slip has caught up with the draft
  #label = h("span.target");
  #total = h("b.staked");
  #field = h("input", {
    name: "bet",
    inputmode: "decimal",
    autocomplete: "off",
    maxlength: 140,
    onfocus: () => this.draft.isTyping || this.#field.select(),
    oninput: () => this.#put(this.#field.value),
    onkeydown: (event) => this.#onFieldKey(event),
  });
  #deal = moveButton(".button.gold", { name: "deal", label: "Deal", key: "Enter" }, () =>
    this.deal(),
  );

  /** `table` has deal(amounts), showFelt(felt), tell(message) and showPays(offer). */
  constructor(view, draft, query, table) {
    Object.assign(this, { view, draft, query, table });
    this.#slip = view.slip;
    const spots = namesOf(view.slip.spots);
    const areAlike = spots.every((spot) => this.#typed(spot) === this.#typed(spots[0]));
    const isStillThere = draft.isBegun && draft.chosen?.every((name) => this.#circle(name));
    if (!isStillThere) draft.chosen = areAlike || draft.ahead ? spots : [spots[0]];
    this.#deal.setAttribute("aria-label", "Deal");
    this.#deal.firstChild.after(this.#total);
    const clear = { type: "button", name: "clear", onclick: () => this.#clear() };
    const dollar = h("span", { "aria-hidden": "true" }, "$");
    const chips = view.limits.chips.map((it) => this.#chipButton(it));
    this.nodes = [
      h("div.rack", { role: "group", "aria-label": "Chips" }, chips),
      h(
        "div.wager",
        h("button.button.quiet", clear, "Clear"),
        h("label.bet", this.#label, dollar, this.#field),
        this.#deal,
      ),
    ];
    this.#draw();
  }

  get felt() {
    return this.#slip.felt;
  }

  /** Take up whatever was typed or tapped before these controls were on the page. */
  resume() {
    const { draft } = this;
    if (draft.ahead) for (const name of draft.chosen) draft.typed[name] = draft.ahead;
    draft.ahead = "";
    if (draft.isBegun) this.#count();
  }

  /** Stake what is on the screen. That is never while a chip is still being counted. */
  deal() {
    if (this.draft.chips.length) return;
    const { spots, sides } = this.view.slip;
    this.draft.isTyping = false;
    this.table.deal({
      bets: spots.map(({ name }) => this.#typed(name)),
      sides: Object.fromEntries(sides.map(({ name }) => [name, this.#typed(name)])),
    });
  }

  /** A figure or Backspace, typed with the focus elsewhere. An early one leaves the cards out. */
  type(key, { isEarly = false } = {}) {
    const goesOn = this.draft.isTyping || key === "Backspace";
    this.#put(edited(goesOn ? this.#field.value : "", key), { isEarly });
    if (!isEarly) this.#field.focus();
  }

  /** Go to the next circle, or back. */
  turn(by) {
    const { spots, sides } = this.view.slip;
    const circles = namesOf([...spots, ...sides]);
    const { chosen } = this.draft;
    const from = chosen.length > 1 ? -1 : circles.indexOf(chosen[0]);
    this.#choose([circles.at((from + by) % circles.length)]);
  }

  /** Go to the next side bet, and after the last one back to the spots. */
  nextSide() {
    const sides = namesOf(this.view.slip.sides);
    const next = sides[sides.indexOf(this.draft.chosen[0]) + 1];
    this.#choose(next ? [next] : namesOf(this.view.slip.spots));
  }

  /** The betting circles of one of the player's spots, for the felt. */
  circlesFor = (spot) => {
    const { spots, sides } = this.#slip;
    const place = this.view.company.seats.indexOf(spot.seat);
    const hasChoice = spots.length + sides.length > 1;
    const button = ({ name, title, stake }, kind) => {
      const attributes = {
        type: "button",
        name: `circle ${place} ${name}`,
        "aria-label": `${title}: ${stake?.text ?? "no bet"}`,
        "aria-pressed": hasChoice && `${this.draft.chosen.includes(name)}`,
        onclick: () => this.#choose([name]),
      };
      const figure = stake && h("b", { "--letters": stake.text.length }, stake.text);
      const inside = stake ? [pile(stake), figure] : h("i", title);
      return h(`button.circle.${kind}`, attributes, inside);
    };
    const sideButtons = sides.map((side) => button(side, "side"));
    const circles = [h("div", sideButtons), button(spots[place], "main")];
    return h("div.circles", { "--sides": sides.length }, circles);
  };

  #chipButton(it) {
    const named = { type: "button", name: it.text, "aria-label": `Add ${it.text}` };
    return h("button.chip-button", { ...named, onclick: () => this.#add(it) }, chip(it));
  }

  #onFieldKey(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter") this.deal();
    if (!by) return;
    event.preventDefault();
    this.turn(by);
    this.#field.select();
  }

  #circle(wanted) {
    return [...this.#slip.spots, ...this.#slip.sides].find(({ name }) => name === wanted);
  }

  #typed(name) {
    return this.draft.typed[name] ?? this.#circle(name).typed;
  }

  #choose(circles) {
    Object.assign(this.draft, { chosen: circles, isTyping: false });
    this.#draw();
    this.table.showFelt(this.felt, { clearsCards: true });
    say(this.#field.getAttribute("aria-label"));
    this.table.showPays(this.view.side_bets.find(({ name }) => name === circles[0]));
  }

  #clear() {
    this.#put("");
    say("Cleared.");
  }

  #put(text, { isEarly = false } = {}) {
    const { draft } = this;
    for (const name of draft.chosen) draft.typed[name] = text;
    draft.chips = draft.chips.filter(({ circles }) => !circles.includes(draft.chosen[0]));
    draft.isTyping = true;
    this.#count({ clearsCards: !isEarly });
  }

  #add({ cents }) {
    this.draft.chips.push({ circles: this.draft.chosen, cents });
    this.draft.isTyping = false;
    this.#count({ clearsCards: true });
  }

  /**
   * Ask the game for the slip. Each request carries all that is not yet counted, so only the last
   * reply matters, and chips whose request was lost go again when the connection is back.
   */
  async #count(how = {}) {
    const { draft } = this;
    const change = ++this.#changes;
    this.#isCounted = false;
    this.#draw();
    try {
      const slip = await post("slip", this.query, { typed: draft.typed, chips: draft.chips });
      if (change === this.#changes && this.table.isShowing() && slip.total) this.#take(slip, how);
    } catch (error) {
      if (change !== this.#changes || !this.table.isShowing()) return;
      if (error instanceof Refusal) this.#dropChips();
      explain(error, this.table.tell);
    }
  }

  #take(slip, how) {
    const { draft } = this;
    this.#slip = slip;
    this.#isCounted = true;
    for (const { circles } of draft.chips) {
      for (const circle of circles.map((name) => this.#circle(name)).filter(Boolean)) {
        draft.typed[circle.name] = circle.typed;
      }
    }
    if (draft.chips.length) say(`${slip.words}.`);
    draft.chips = [];
    this.#draw();
    this.table.showFelt(slip.felt, how);
  }

  #dropChips() {
    this.draft.chips = [];
    this.#draw();
  }

  #draw() {
    const { chosen, chips } = this.draft;
    const { title, least, most } = this.#circle(chosen[0]);
    const target = chosen.length > 1 ? "Each spot" : title;
    const isOnlyBet = this.#slip.spots.length === 1 && chosen[0] === this.#slip.spots[0].name;
    const typed = this.#typed(chosen[0]);
    this.#label.textContent = isOnlyBet ? "" : target;
    if (this.#field.value !== typed) this.#field.value = typed; // or the caret would jump
    this.#field.setAttribute("aria-label", `${target} in dollars, ${least.text} to ${most.text}`);
    const stakes = this.#listStakes(isOnlyBet);
    show(this.stakes, stakes);
    this.#total.textContent = stakes.length && this.#isCounted ? this.#slip.total.text : "";
    this.#deal.disabled = chips.length > 0;
  }

  /** From what is typed, so that the list never lags behind the field. */
  #listStakes(isFieldTheOnlyBet) {
    const { spots, sides } = this.#slip;
    const dollars = ({ name }) => `$${this.#typed(name).replace("$", "") || 0}`;
    const made = sides.filter(({ name }) => this.#typed(name));
    if (isFieldTheOnlyBet && !made.length) return [];
    const stake = (title, amounts) => [h("span", `${title} `, h("b", amounts)), " "];
    const times = spots.length > 1 ? ` × ${spots.length}` : "";
    const sum = (circles) => circles.map(dollars).join(" + ");
    const bets = stake(spots.length > 1 ? "Bets" : "Bet", sum(spots));
    if (made.length > SIDES_NAMED) return [bets, stake("Side bets", `(${sum(made)})${times}`)];
    return [bets, ...made.map((side) => stake(side.title, dollars(side) + times))];
  }
}
