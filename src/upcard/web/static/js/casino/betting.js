// Making up the bets, from chips or by typing. The page keeps only what is typed in each circle;
// the API adds the chips, pictures the amounts and judges them.

import { explain, post } from "../api.js";
import { chip, pile } from "../chips.js";
import { h, say } from "../dom.js";
import { moveButton } from "../input.js";
import { player } from "../player.js";

// What was being made up, kept while a page is drawn afresh.
let kept = {};

export class Betting {
  // Both go by circle: a spot's number from 0, or a side bet's name.
  #lastBets; // each stands until it is changed, and the first chip takes its place
  #changed;
  #chosen;
  #latestPreview;
  #queue = Promise.resolve();
  #label = h("span.target");
  #field;

  /** `table` has deal(amounts), preview(felt), tell(message) and showPays(offer). */
  constructor(view, query, table) {
    Object.assign(this, { view, query, table, felt: view.empty });
    const { limits, side_bets: offers } = view;
    this.spots = limits.bets.map((_, place) => place);
    const round = JSON.stringify([player.id, query, view.played]);
    if (kept.round !== round) kept = { round, changed: new Map() };
    this.#changed = kept.changed;
    this.#lastBets = new Map([
      ...limits.bets.map(({ typed }, place) => [place, typed]),
      ...offers.map(({ name, again }) => [name, again?.typed ?? ""]),
    ]);
    this.#field = h("input", {
      name: "bet",
      inputmode: "decimal",
      autocomplete: "off",
      maxlength: 140,
      onfocus: () => this.#field.select(),
      oninput: () => this.#put(this.#field.value),
      onkeydown: (event) => this.#onFieldKey(event),
    });
    const areAlike = this.spots.every((spot) => this.#typed(spot) === this.#typed(0));
    this.#choose(areAlike ? this.spots : [0]);
    const chipButton = (it) => {
      const named = { type: "button", name: it.text, "aria-label": `Add ${it.text}` };
      return h("button.chip-button", { ...named, onclick: () => this.#add(it) }, chip(it));
    };
    const clear = () => (this.#put((this.#field.value = "")), say("Cleared."));
    this.nodes = [
      h("div.rack", { role: "group", "aria-label": "Chips" }, limits.chips.map(chipButton)),
      h(
        "div.wager",
        null,
        h("button.button.quiet", { type: "button", name: "clear", onclick: clear }, "Clear"),
        h("label.bet", null, this.#label, h("span", { "aria-hidden": "true" }, "$"), this.#field),
        moveButton(".button.gold", { name: "deal", label: "Deal", key: "Enter" }, () =>
          this.deal(),
        ),
      ),
    ];
  }

  /** Once every chip has been counted. */
  async deal() {
    await this.#queue;
    this.table.deal(this.#amounts());
  }

  /** Put out any chips that were put out before. */
  resume() {
    if (this.#changed.size) this.#preview();
  }

  /** `typed` came while the cards were moving. With none, the key on its way starts the figure. */
  startTyping(typed) {
    this.#field.focus();
    if (typed) this.#put((this.#field.value = typed));
  }

  /** Go to the next circle, or back. */
  turn(by) {
    const circles = [...this.#lastBets.keys()];
    const from = this.#chosen.length > 1 ? -1 : circles.indexOf(this.#chosen[0]);
    this.#goTo([circles.at((from + by) % circles.length)]);
  }

  /** Go to the next side bet, and after the last one back to the spots. */
  nextSide() {
    const names = this.view.side_bets.map(({ name }) => name);
    const next = names[names.indexOf(this.#chosen[0]) + 1];
    this.#goTo(next ? [next] : this.spots);
  }

  circlesFor = (spot) => {
    const place = this.view.company.seats.indexOf(spot.seat);
    const circle = (key, title, stake, kind) => {
      const attributes = {
        type: "button",
        name: `circle ${place} ${key}`,
        "aria-label": `${title}: ${stake?.text ?? "no bet"}`,
        "aria-pressed": this.#lastBets.size > 1 && `${this.#chosen.includes(key)}`,
        onclick: () => this.#goTo([key]),
      };
      const figure = stake && h("b", { "--letters": stake.text.length }, stake.text);
      const inside = stake ? [pile(stake), figure] : h("i", null, title);
      return h(`button.circle.${kind}`, attributes, inside);
    };
    const sides = this.view.side_bets.map(({ name, title }) =>
      circle(name, title, spot.sides.find((side) => side.name === name)?.stake, "side"),
    );
    const main = circle(place, this.#titleOf(place), spot.hands[0].stake, "main");
    return h("div.circles", { "--sides": sides.length }, h("div", null, sides), main);
  };

  #onFieldKey(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) (event.preventDefault(), this.turn(by), this.#field.select());
    if (event.key === "Enter") this.deal();
  }

  #typed(circle) {
    return this.#changed.get(circle) ?? this.#lastBets.get(circle);
  }

  #offerFor(circle) {
    return this.view.side_bets.find(({ name }) => name === circle);
  }

  #titleOf(circle) {
    return this.#offerFor(circle)?.title ?? (this.spots.length > 1 ? `Spot ${circle + 1}` : "Bet");
  }

  #choose(circles) {
    this.#chosen = circles;
    const title = circles.length > 1 ? "Each spot" : this.#titleOf(circles[0]);
    const { least, most } = this.#offerFor(circles[0]) ?? this.view.limits;
    this.#label.textContent = title === "Bet" ? "" : title;
    this.#field.value = this.#typed(circles[0]);
    this.#field.setAttribute("aria-label", `${title} in dollars, ${least.text} to ${most.text}`);
  }

  #goTo(circles) {
    this.#choose(circles);
    this.table.preview(this.felt);
    this.resume();
    say(this.#field.getAttribute("aria-label"));
    this.table.showPays(this.#offerFor(circles[0]));
  }

  #amounts() {
    const sides = this.view.side_bets.map(({ name }) => [name, this.#typed(name)]);
    const bets = this.spots.map((spot) => this.#typed(spot));
    return { bets, sides: Object.fromEntries(sides) };
  }

  #put(text, circles = this.#chosen) {
    for (const circle of circles) this.#changed.set(circle, text);
    this.#preview();
  }

  #add({ cents }) {
    const circles = this.#chosen;
    const [first] = circles;
    this.#inTurn(async () => {
      const before = this.#typed(first);
      const side = this.#offerFor(first)?.name;
      const typed = this.#changed.get(first) ?? "";
      const sum = await post("add-chip", this.query, { typed, chip: cents, side });
      if (this.#typed(first) !== before) return; // typed over meanwhile
      this.#put(sum.typed, circles);
      this.#field.value = this.#typed(this.#chosen[0]);
      say(`${this.#titleOf(first)} ${sum.text}.`);
    });
  }

  /** It waits for nothing, and only the latest is drawn. */
  async #preview() {
    const mine = (this.#latestPreview = post("preview", this.query, this.#amounts()));
    const felt = await mine.catch((error) => explain(error, this.table.tell));
    if (felt && mine === this.#latestPreview) this.table.preview((this.felt = felt));
  }

  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => explain(error, this.table.tell));
  }
}
