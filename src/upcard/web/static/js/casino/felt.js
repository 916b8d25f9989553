// The felt: it draws the server's Felt, at one instant.

import { cardName } from "../cards.js";
import { pile } from "../chips.js";
import { h, prefersStillness, show } from "../dom.js";
import { Cards } from "./dealing.js";
import { Shoe, print } from "./furniture.js";
import { ASPECT, layOut } from "./layout.js";

const WIDEST_CARD = 190;
const NARROWEST_CARD = 24;
const NO_CARDS = { cards: [], words: "" };

export class Felt {
  #cards = new Cards();
  #shoe = new Shoe();
  #dealer = h("div.dealer-zone");
  #players = h("div.player-zone");
  #captions = h("div.captions");
  #banner = h("div.banner");
  #insurance = h("div.insurance");
  #felt = { dealer: NO_CARDS, hands: [] };

  constructor(printed, { furnished = true } = {}) {
    this.node = h(
      "section.felt",
      { "aria-label": "The table", class: furnished ? null : "bare" },
      this.#shoe.tray,
      this.#dealer,
      this.#shoe.shoe,
      h("div.middle", null, print(printed), this.#banner, this.#insurance),
      this.#players,
      this.#cards.node,
      this.#captions,
    );
    new ResizeObserver(() => this.show(this.#felt)).observe(this.node);
  }

  /** Cards take `seconds` to slide. */
  show(felt, seconds = 0) {
    this.#felt = felt;
    if (!this.node.clientWidth) return;
    const moving = seconds > 0 && !prefersStillness();
    this.node.style.setProperty("--slide", `${moving ? seconds : 0}s`);
    const hands = [felt.dealer, ...(felt.hands.length ? felt.hands : [NO_CARDS])];
    const places = this.#places(hands);
    const isChoosing = felt.hands.some((hand) => hand.active);
    const wanted = hands.flatMap((hand, place) =>
      hand.cards.map((card, at) => {
        const dim = place > 0 && isChoosing && !hand.active;
        return { card, hand: place - 1, at, spot: places[place].cards[at], dim };
      }),
    );
    const [shoe, tray] = [".mouth", ".tray .box"].map((part) => {
      const { x, y, width } = this.#box(this.node.querySelector(part));
      return { x, y, size: width };
    });
    this.#cards.show(wanted, { shoe, tray, moving });
    show(
      this.#captions,
      hands.map((hand, at) => caption(hand, at, hands.length - 1, places[at])),
    );
    const { insurance } = felt;
    show(this.#insurance, insurance && [pile(insurance.cents), `Insured ${insurance.text}`]);
  }

  showTray(tray) {
    this.#shoe.show(tray);
  }

  /** Words across the middle of the table, or none. */
  announce(headline, reason, verdict = "") {
    this.#banner.dataset.verdict = verdict;
    show(this.#banner, headline && [h("strong", null, headline), reason && h("p", null, reason)]);
  }

  #places([dealer, ...hands]) {
    const [above, below] = [this.#box(this.#dealer), this.#box(this.#players)];
    const line = parseFloat(getComputedStyle(this.#captions).fontSize) * 2.1;
    const fits = Math.min(WIDEST_CARD, (above.height - line) / ASPECT, below.width / 3.4);
    const widest = Math.max(fits, NARROWEST_CARD);
    const counts = hands.map((hand) => hand.cards.length);
    const isCramped = hands.length > 1 && below.width / hands.length < 6.5 * line;
    this.#captions.classList.toggle("cramped", isCramped);
    return [
      ...layOut([dealer.cards.length], above, widest, line),
      ...layOut(counts, below, widest * 1.1, line * (isCramped ? 1.9 : 1.4)),
    ];
  }

  #box(node) {
    const [own, { x, y, width, height }] = [this.node, node].map((n) => n.getBoundingClientRect());
    const [left, top] = [own.x + this.node.clientLeft, own.y + this.node.clientTop];
    return { x: x - left, y: y - top, width, height };
  }
}

function caption(hand, place, count, { middle, bottom, width }) {
  const who = place === 0 ? "Dealer" : count > 1 ? `Hand ${place}` : "Your hand";
  const cards = hand.cards.map(cardName).join(", ") || "no cards";
  const node = h(
    "div.caption",
    {
      role: "group",
      "aria-label": who,
      "aria-current": hand.active && count > 1 && "true",
      "data-verdict": hand.verdict,
      class: hand.cards.length || place === 0 ? null : "waiting",
    },
    h("span.unseen", null, `${cards}.`),
    hand.words && h("span.total", { "data-who": who }, hand.words),
    hand.stake && stake(hand, count),
    hand.result && h("span.outcome", null, hand.result),
  );
  Object.assign(node.style, { left: `${middle}px`, top: `${bottom}px`, width: `${width}px` });
  return node;
}

function stake({ stake, verdict }, hands) {
  const isPaid = verdict === "win" && hands === 1;
  const winnings = isPaid && h("span.winnings", null, pile(stake.cents));
  return h("span.stake", null, pile(stake.cents), winnings, !verdict && stake.text);
}
