// Where the cards of one spot go. Hands shrink and wrap to fit their room, and every index stays
// in sight.

export const ASPECT = 1.4;
/** Narrower cards than this show one large index in place of their pips. */
export const SMALL_CARD = 44;

// In card widths: how much of a card must stay uncovered by the next, and by the next row.
const STEPS = { across: 0.31, down: 0.58 };
const SMALL_STEPS = { across: 0.5, down: 0.66 };
const EASY_STEP = 0.6;

const GAP = 0.12; // between hands, as a share of the width of each
const LEAST_ROOM = 14; // pixels

/** The widest cards at which `count` of them fit a room. Another row must be worth it. */
function fit(count, { width, height }, widest, steps) {
  let best = 0;
  for (let rows = 1; rows <= count; rows++) {
    const size = Math.min(
      widest,
      width / (1 + steps.across * (Math.ceil(count / rows) - 1)),
      height / (ASPECT + steps.down * (rows - 1)),
    );
    if (size > best * 1.15 && (rows === 1 || count > 2)) best = size;
  }
  return best;
}

/** Hands of `counts` cards, in so many columns. */
function grid(counts, box, columns, widest, captionFor) {
  const cell = {
    width: Math.min(box.width / columns, columns > 1 ? widest * 3.2 : Infinity),
    height: box.height / Math.ceil(counts.length / columns),
  };
  const caption = captionFor(cell);
  const room = {
    width: Math.max(cell.width - Math.min(cell.width * GAP, 20), LEAST_ROOM),
    height: Math.max(cell.height - caption.height, LEAST_ROOM),
  };
  const sizeAt = (most, steps) =>
    Math.min(...counts.map((count) => fit(Math.max(count, 2), room, most, steps)));
  const usual = sizeAt(widest, STEPS);
  const size = usual >= SMALL_CARD ? usual : sizeAt(Math.min(widest, SMALL_CARD - 1), SMALL_STEPS);
  return { columns, cell, caption, room, size };
}

/**
 * Places for hands of `counts` cards in a box. `captionFor` gives the {look, height} of the
 * caption under a hand that has a cell of some size. `rest` is where they lie: 0.5 is half way
 * down the box, and 1 at its foot.
 */
export function layOut(counts, box, widest, captionFor, { rest = 0.5, fromRight = false } = {}) {
  const { columns, cell, caption, room, size } = counts
    .map((_, more) => grid(counts, box, Math.ceil(counts.length / (more + 1)), widest, captionFor))
    .reduce((best, other) => (other.size > best.size * 1.1 ? other : best));
  const steps = size < SMALL_CARD ? SMALL_STEPS : STEPS;
  const mostAcross = 1 + Math.floor((room.width - size) / (steps.across * size) + 1e-6);
  const rowsOf = (count) => Math.max(Math.ceil(count / mostAcross), 1);
  const heightOf = (count) => size * (ASPECT + steps.down * (rowsOf(count) - 1));
  const tallest = heightOf(Math.max(...counts));
  const hands = counts.map((count, place) => {
    const across = Math.ceil(count / rowsOf(count));
    const line = Math.floor(place / columns);
    const inLine = Math.min(columns, counts.length - line * columns);
    const offset = ((place % columns) - (inLine - 1) / 2) * cell.width;
    const middle = box.x + box.width / 2 + (fromRight ? -offset : offset);
    const step = Math.min(EASY_STEP * size, (room.width - size) / Math.max(across - 1, 1));
    const bottom = box.y + line * cell.height + tallest + (room.height - tallest) * rest;
    const left = middle - (size + step * (across - 1)) / 2;
    const cards = Array.from({ length: count }, (_, at) => ({
      x: left + step * (at % across),
      y: bottom - heightOf(count) + size * steps.down * Math.floor(at / across),
      size,
    }));
    const under = { x: middle - cell.width / 2, y: bottom, width: cell.width, ...caption };
    return { cards, caption: under };
  });
  return { size, hands };
}
