// Who goes where on the felt. There are three layouts:
//   solo   one spot, alone with the dealer
//   arc    seven seats round the edge, with the player's own the widest
//   tiers  for a narrow felt: a small arc, and the player's own hands below it

import { ASPECT, layOut } from "./layout.js";

const SEATS = [7, 6, 5, 4, 3, 2, 1]; // from the left
const WIDEST_CARD = 190;
const OTHERS_SHARE = 0.7; // of the width of the player's own cards
const EASY_CARD = 28; // pixels: theirs shrink below this only to stay the smaller
const EASY_OWN = 32; // pixels: the player's are not made smaller for the sake of the arc
const LOW_FELT = 270; // pixels
const NARROWEST_ARC = 380; // pixels: an upright phone keeps its tiers when the coach speaks
const NARROWEST_SEAT = 42; // pixels, for another player in the arc

// Shares of the felt's height: the dealer's, the print's, and a small arc's. Hands have the rest.
const ROWS = {
  solo: [0.35, 0.21, 0],
  arc: [0.31, 0.2, 0],
  tiers: [0.22, 0.11, 0.3],
  tiersThin: [0.24, 0.17, 0.11], // nobody else has cards
  tiersCrowded: [0.19, 0.09, 0.23], // and the others' totals are only spoken
  tiersLow: [0.21, 0.11, 0.3], // the same, on a phone's side
  tiersShort: [0.22, 0.14, 0.2], // the same, upright on a small phone, and without the rings
};
const LOWEST_WITH_PRINT = 235; // pixels: in less, the hands need the print's room
const LOW_SOLO_ROWS = [0.29, 0.16, 0];
const WITHOUT_OTHERS_TOTALS = ["tiersCrowded", "tiersLow", "tiersShort"];
const SMALL_PRINT_ROWS = {
  ...ROWS,
  solo: [0.31, 0.28, 0],
  arc: [0.28, 0.27, 0],
  tiersThin: [0.2, 0.27, 0.1],
};
// Shares of the felt's height, without small print and with it: how far the arc's ends rise, and
// how far they reach into the print's row.
const ARCS = {
  wide: [
    [0.17, 0.17],
    [0.15, 0.11],
  ],
  narrow: [
    [0.09, 0.09],
    [0.04, 0.01],
  ],
};
const WIDTH_WITH_COACH = 940; // pixels: on so wide a felt, the coach speaks beside the dealer
const BARE_TIERS = [0.27, 0.01, 0.39];
const BARE_ROWS = {
  ...ROWS,
  solo: [0.46, 0.02, 0],
  arc: [0.34, 0.1, 0],
  tiers: BARE_TIERS,
  tiersLow: BARE_TIERS,
  tiersCrowded: BARE_TIERS,
  tiersShort: BARE_TIERS,
};

const slice = (box, top, height) => ({ ...box, y: box.y + top, height });
const inset = (box, share) => ({
  ...box,
  x: box.x + box.width * share,
  width: box.width * (1 - 2 * share),
});
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const countsOf = (spot) => spot.hands.map((hand) => hand.cards.length);
const hasExtras = (spot) => Boolean(spot.insurance || spot.sides.length);

/** Side by side, each as wide as its weight. */
function columns(box, weights) {
  const unit = box.width / sum(weights);
  return weights.map((weight, at) => ({
    ...box,
    x: box.x + unit * sum(weights.slice(0, at)),
    width: unit * weight,
  }));
}

/** A box for each seat, which stands higher the further it is from the middle. */
function arc(box, rise, weightOf) {
  const boxes = columns(box, SEATS.map(weightOf)).map((column) => {
    const out = (2 * (column.x - box.x) + column.width) / box.width - 1;
    return slice(column, rise * (1 - out ** 2), box.height - rise);
  });
  return new Map(SEATS.map((seat, at) => [seat, boxes[at]]));
}

/** A caption's look, and its height, go by the room that its hand has. */
function captions(em) {
  const total = () => ({ look: "brief", height: 1.5 * em });
  return {
    total,
    none: () => ({ look: "silent", height: 2 }),
    withChips({ width, height }) {
      if (width >= 13.6 * em) return { look: "row", height: 2.9 * em };
      return height >= 8.5 * em ? { look: "column", height: 4 * em } : total();
    },
    withoutChips({ width, height }) {
      if (width >= 11 * em) return { look: "row", height: 2 * em };
      const fitsColumn = height >= 7.5 * em && width >= 4.5 * em;
      return fitsColumn ? { look: "column", height: 3.2 * em } : total();
    },
  };
}

/** The felt's three rows, and for each seat a box for its cards and perhaps one for its ring. */
function regions(name, { spots }, { box: felt, em, shape, hasSmallPrint }) {
  const isWide = shape === "wide";
  const isLow = name === "solo" && shape !== "bare" && felt.height < LOWEST_WITH_PRINT;
  const printedRows = hasSmallPrint ? SMALL_PRINT_ROWS : ROWS;
  const shares = isLow ? LOW_SOLO_ROWS : (shape === "bare" ? BARE_ROWS : printedRows)[name];
  const [dealer, print, small] = shares.map((share) => share * felt.height);
  const below = slice(felt, dealer + print, felt.height - dealer - print);
  const at = (seat) => spots.find((spot) => spot.seat === seat);
  // A spot's width, where one hand makes it 1 and each split adds `perHand`.
  const widened = (spot, perHand) => 1 + perHand * (spot.hands.length - 1);
  const found = { isLow, rows: [dealer, print, below.height], rings: new Map(), boxes: new Map() };
  if (name === "solo") {
    for (const { seat } of spots) found.boxes.set(seat, inset(below, isWide ? 0.07 : 0));
    return found;
  }
  const isArc = name === "arc";
  // A small drill or a small phone needs the room for its cards.
  const hasRings = isArc || (shape !== "bare" && name !== "tiersShort");
  const ownRing = hasRings ? 0.6 : 0;
  const weightOf = (spot) => {
    if (!spot) return 0.42;
    if (!spot.own) return widened(spot, 0.7);
    return isArc ? 1.75 * widened(spot, 0.65) : ownRing;
  };
  const [steepness, intoPrint] = ARCS[isWide ? "wide" : "narrow"][Number(hasSmallPrint)];
  const rise = isArc ? felt.height * steepness : Math.min(small * 0.16, 22);
  const above = felt.height * intoPrint;
  const band = isArc ? slice(below, -above, below.height + above) : slice(below, 0, small);
  const ring = hasRings ? (isArc ? 2.7 : 1.75) * em : 0;
  for (const [seat, box] of arc(band, rise, (seat) => weightOf(at(seat)))) {
    if (ring) found.rings.set(seat, slice(box, box.height - ring, ring));
    found.boxes.set(seat, slice(box, 0, box.height - ring));
  }
  if (isArc) return found;
  const own = spots.filter((spot) => spot.own).reverse();
  const front = inset(slice(below, small + 4, below.height - small - 4), isWide ? 0.07 : 0.01);
  const weights = own.map((spot) => widened(spot, 0.6));
  columns(front, weights).forEach((box, place) => found.boxes.set(own[place].seat, box));
  return found;
}

/** The share of the felt's width that is kept clear on each side, for the shoe or the coach. */
function shareBesideDealer({ box, shape }, isSolo) {
  if (shape === "bare") return 0;
  if (box.width >= WIDTH_WITH_COACH) return isSolo ? 0.3 : 0.39;
  return shape === "wide" ? 0.22 : 0.17;
}

/** Places for the dealer's hand and for every spot, in the layout of this name. */
function plan(name, felt, cloth) {
  const { box, em, shape } = cloth;
  const { isLow, rows, rings, boxes } = regions(name, felt, cloth);
  const caption = captions(em);
  const isSolo = name === "solo";
  const isTiered = name.startsWith("tiers");
  const above = inset(slice(box, 0, rows[0]), shareBesideDealer(cloth, isSolo));
  const isTotalBeside = isLow || (isTiered && shape !== "bare" && box.height < LOW_FELT);
  const totalBelow = isTiered ? caption.total() : { look: "row", height: 2.1 * em };
  const dealerCaption = isTotalBeside ? { look: "beside", height: 0 } : totalBelow;
  const dealersWidest = (above.height - dealerCaption.height) / ASPECT;
  const widest = Math.max(Math.min(WIDEST_CARD, dealersWidest, box.width / 3.4), 20);
  const ownCaption = isSolo ? caption.withChips : caption.withoutChips;
  const othersCaption = WITHOUT_OTHERS_TOTALS.includes(name) ? caption.none : caption.total;
  const place = (spot, most) => {
    const whole = boxes.get(spot.seat);
    const strip = hasExtras(spot) ? 1.7 * em : 0;
    const captionFor = spot.own ? ownCaption : othersCaption;
    const options = { rest: isSolo || (isTiered && spot.own) ? 0.5 : 1, fromRight: !isSolo };
    const room = slice(whole, 0, whole.height - strip);
    const { size, hands } = layOut(countsOf(spot), room, most, captionFor, options);
    const foot = Math.max(...hands.map(({ caption }) => caption.y + caption.height));
    return { size, hands, box: whole, extras: { ...whole, y: foot, height: strip } };
  };
  const own = felt.spots.filter((spot) => spot.own);
  const ownWidest = Math.min(widest * (isTiered ? 1.9 : 1.1), WIDEST_CARD * 1.1);
  const size = Math.min(ownWidest, ...own.map((spot) => place(spot, ownWidest).size));
  const othersWidest = Math.min(Math.max(size * OTHERS_SHARE, EASY_CARD), size * 0.9);
  const spots = felt.spots.map((spot) => place(spot, spot.own ? size : othersWidest));
  const totalWidth = isTotalBeside ? 4 * em : 0;
  const forCards = { ...above, width: above.width - totalWidth };
  const [dealer] = layOut([felt.dealer.cards.length], forCards, widest, () => dealerCaption).hands;
  if (isTotalBeside) {
    const x = Math.max(above.x, ...dealer.cards.map((card) => card.x + card.size));
    dealer.caption = { ...above, x, width: totalWidth, look: "beside" };
  }
  // What the middle has room for: everything, the print but no long banner, or just a headline.
  const middle = name === "tiersThin" ? "print" : isTiered || isLow ? "headline" : "all";
  return { middle, layout: isTiered ? "tiers" : name, rows, rings, size, dealer, spots };
}

/** Which of the tiered layouts suits so many of the player's hands among other players. */
function tiersFor(hands, { height }, isUpright) {
  if (hands <= 4 && height >= LOW_FELT) return "tiers";
  if (!isUpright) return "tiersLow";
  return height < LOW_FELT ? "tiersShort" : "tiersCrowded";
}

/**
 * Places for everything on `felt`. `cloth` is {box, em, shape, hasSmallPrint, isBetting}: `em` is
 * the size of a caption's letters, and `shape` may be "wide" (a rounded front) or "bare" (no print).
 */
export function placeEverything(felt, cloth) {
  const { box, isBetting } = cloth;
  const own = felt.spots.filter((spot) => spot.own);
  const planned = (name, of = felt) => plan(name, of, cloth);
  if (felt.spots.length === own.length && own.length < 2) return planned("solo");
  if (!own.length) return planned("arc");
  const hands = sum(own.map((spot) => spot.hands.length));
  const isThin = isBetting || own.length === felt.spots.length;
  const isNarrow = cloth.shape !== "bare" && box.width < NARROWEST_ARC;
  const isUpright = isNarrow || box.width < box.height * 1.25;
  const tiers = isThin ? "tiersThin" : tiersFor(hands, box, isUpright);
  // Chosen as if every hand had three cards, so that only a split can change the layout.
  const usual = (spot) => ({ ...spot, hands: spot.hands.map(() => ({ cards: [0, 0, 0] })) });
  const typical = { ...felt, spots: felt.spots.map(usual) };
  const inArc = planned("arc", typical);
  const inTiers = planned(tiers === "tiersThin" ? "tiers" : tiers, typical);
  const isRoomy = inArc.spots.every(({ box }) => box.width >= NARROWEST_SEAT);
  const isLegible = inArc.size >= Math.max(inTiers.size * 0.7, Math.min(inTiers.size, EASY_OWN));
  return planned(!isUpright && isRoomy && isLegible ? "arc" : tiers);
}
