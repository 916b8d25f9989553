// The felt: it draws the API's Felt, at one instant.

import { h, prefersStillness, show, showKeepingFocus } from "../dom.js";
import { caption, extras, handName, placed, ring } from "./captions.js";
import { Cards } from "./dealing.js";
import { fitWords, overlap } from "./fitting.js";
import { Shoe, print } from "./furniture.js";
import { ASPECT } from "./layout.js";
import { placeEverything } from "./seating.js";

const DEALER = 0; // as a seat

export class Felt {
  #cards = new Cards();
  #shoe = new Shoe();
  #area = h("div.area");
  #print = h("div.printed");
  #banner = h("div.banner");
  #captions = h("div.captions");
  #felt = { dealer: { cards: [] }, spots: [] };
  #circlesFor = null;
  #printed = "";
  #plan = null;
  #bannerCutAt = null; // the window's width

  /** A `bare` felt has no shoe, tray or print. */
  constructor({ bare = false } = {}) {
    this.node = h(
      "section.felt",
      { "aria-label": "The table", class: bare && "bare" },
      this.#area,
      this.#shoe.tray,
      this.#shoe.shoe,
      h("div.middle", this.#print, this.#banner),
      this.#cards.node,
      this.#captions,
    );
    new ResizeObserver(() => this.show(this.#felt, 0, this.#circlesFor)).observe(this.node);
  }

  print(lines, smallPrint) {
    const words = String([lines, smallPrint]);
    if (words !== this.#printed) show(this.#print, print(lines, smallPrint));
    this.#printed = words;
  }

  /** Cards take `seconds` to slide. `circlesFor(spot)` gives an own spot's betting circles. */
  show(felt, seconds = 0, circlesFor = null) {
    [this.#felt, this.#circlesFor] = [felt, circlesFor];
    if (!this.node.clientWidth) return;
    const moving = seconds > 0 && !prefersStillness();
    this.node.style.setProperty("--slide", `${moving ? seconds : 0}s`);
    const em = parseFloat(getComputedStyle(this.#captions).fontSize);
    const shape = getComputedStyle(this.node).getPropertyValue("--shape").trim();
    const hasSmallPrint = Boolean(this.#print.querySelector(".small-print"));
    const box = this.#box(this.#area);
    const isBetting = Boolean(circlesFor);
    const plan = placeEverything(felt, { box, em, shape, hasSmallPrint, isBetting });
    this.#plan = plan;
    this.node.dataset.layout = plan.layout;
    this.node.style.gridTemplateRows = plan.rows.map((row) => `minmax(0, ${row}fr)`).join(" ");
    this.#shoe.show(felt.tray);
    this.#deal(felt, plan, moving);
    showKeepingFocus(this.#captions, this.node.closest("main"), this.#captionsOf(felt, plan));
    fitWords([...this.#captions.querySelectorAll(".caption, .extras")]);
    this.#fitBanner();
  }

  /** Words across the middle of the table, or none. */
  announce(headline, reason, verdict = "") {
    this.#banner.dataset.verdict = verdict;
    show(this.#banner, headline && [h("strong", headline), reason && h("p", reason)]);
    this.#bannerCutAt = null;
    if (this.#plan) this.#fitBanner();
  }

  /**
   * A banner that would hide a card keeps to its headline. Its reason then goes under the felt,
   * which may change the felt's size, so it stays cut until the window changes.
   */
  #fitBanner() {
    const { middle, dealer, spots } = this.#plan;
    this.node.dataset.middle = middle;
    if (middle !== "all" || !this.#banner.querySelector("p")) return;
    if (this.#bannerCutAt === innerWidth || this.#isUnderBanner(dealer, spots)) {
      [this.#bannerCutAt, this.node.dataset.middle] = [innerWidth, "print"];
    }
  }

  #isUnderBanner(dealer, spots) {
    // Not its drawn box, which grows as it arrives.
    const { offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height } = this.#banner;
    const row = this.#box(this.#banner.parentNode);
    const banner = { x: row.x + offsetLeft, y: row.y + offsetTop, width, height };
    const cards = spots.flatMap(({ hands }) => hands).flatMap(({ cards }) => cards);
    const boxes = cards.map(({ x, y, size }) => ({ x, y, width: size, height: size * ASPECT }));
    return [dealer.caption, ...boxes].some((box) => overlap(box, banner));
  }

  #deal({ dealer, spots }, plan, moving) {
    const ownHands = spots.filter((spot) => spot.own).flatMap((spot) => spot.hands);
    const isChoosing = ownHands.some((hand) => hand.active);
    const cardsOf = (seat, hand, place, { cards }) =>
      hand.cards.map((card, at) => {
        const dim = isChoosing && ownHands.includes(hand) && !hand.active;
        return { card, seat, hand: place, at, position: cards[at], dim };
      });
    const wanted = spots.flatMap(({ seat, hands }, at) =>
      hands.flatMap((hand, place) => cardsOf(seat, hand, place, plan.spots[at].hands[place])),
    );
    const [shoe, tray] = [".mouth", ".tray .box"].map((part) => {
      const { x, y, width } = this.#box(this.node.querySelector(part));
      return { x, y, size: width };
    });
    const dealers = cardsOf(DEALER, dealer, 0, plan.dealer);
    this.#cards.show([...dealers, ...wanted], { shoe, tray, moving });
  }

  #captionsOf({ dealer, spots }, plan) {
    const isOneHand = spots.flatMap((spot) => spot.hands).length === 1;
    const own = spots.filter((spot) => spot.own);
    const isGrouped = own.length > 1 && own.some((spot) => spot.hands.length > 1);
    const around = (spot, at) => {
      const { hands, box, extras: strip } = plan.spots[at];
      if (spot.own && this.#circlesFor) return placed(this.#circlesFor(spot), box);
      const under = (hand, place) => {
        const options = { isOnly: isOneHand, isOthers: !spot.own };
        return caption(hand, handName(spot, place), hands[place].caption, options);
      };
      const outline = spot.own && isGrouped && placed(h("div.spot-outline"), box);
      return [outline, spot.hands.map(under), extras(spot, strip)];
    };
    const spotAt = (seat) => spots.find((spot) => spot.seat === seat);
    return [
      caption(dealer, "Dealer", plan.dealer.caption),
      [...plan.rings].map(([seat, box]) => ring(seat, spotAt(seat), box)),
      spots.map(around),
    ];
  }

  #box(node) {
    const [own, { x, y, width, height }] = [this.node, node].map((n) => n.getBoundingClientRect());
    const [left, top] = [own.x + this.node.clientLeft, own.y + this.node.clientTop];
    return { x: x - left, y: y - top, width, height };
  }
}
