// Where the cards go. Hands shrink and wrap to fit their room, and every index stays in sight.

export const ASPECT = 1.4;

// In card widths: how much of a card the next must leave uncovered, and how much it likes to.
const LEAST_STEP = 0.31;
const EASY_STEP = 0.6;
const ROW_STEP = 0.58;

const GAP = 0.09; // between hands, as a share of the width of each
const MARGIN = 8; // pixels

/** The widest cards at which `count` of them fit a box. Another row must be worth it. */
function fit(count, width, height, widest) {
  let best = 0;
  for (let rows = 1; rows <= count; rows++) {
    const across = Math.ceil(count / rows);
    const size = Math.min(
      widest,
      width / (1 + LEAST_STEP * (across - 1)),
      height / (ASPECT + ROW_STEP * (rows - 1)),
    );
    if (size > best * 1.15 && (rows === 1 || count > 2)) best = size;
  }
  return best;
}

function arrange(counts, zone, columns, widest, caption) {
  const lines = Math.ceil(counts.length / columns);
  const width = Math.min(zone.width / columns, columns > 1 ? widest * 2.6 : Infinity);
  const height = zone.height / lines;
  const gap = columns > 1 ? width * GAP : MARGIN;
  const room = [Math.max(width - gap, 20), Math.max(height - caption, 20)];
  const size = Math.min(...counts.map((count) => fit(Math.max(count, 2), ...room, widest)));
  const mostAcross = 1 + Math.floor((room[0] - size) / (LEAST_STEP * size) + 1e-6);
  const rowsOf = (count) => Math.max(Math.ceil(count / mostAcross), 1);
  const heightOf = (count) => size * (ASPECT + ROW_STEP * (rowsOf(count) - 1));
  const tallest = heightOf(Math.max(...counts));
  const hands = counts.map((count, place) => {
    const across = Math.ceil(count / rowsOf(count));
    const line = Math.floor(place / columns);
    const inLine = Math.min(columns, counts.length - line * columns);
    const middle = zone.x + zone.width / 2 + ((place % columns) - (inLine - 1) / 2) * width;
    const step = Math.min(EASY_STEP * size, (room[0] - size) / Math.max(across - 1, 1));
    const bottom = zone.y + line * height + (height - caption + tallest) / 2;
    const top = bottom - heightOf(count);
    const left = middle - (size + step * (across - 1)) / 2;
    const cards = Array.from({ length: count }, (_, at) => ({
      x: left + step * (at % across),
      y: top + size * ROW_STEP * Math.floor(at / across),
      size,
    }));
    // With no cards, the caption is the betting circle, in the middle of their place.
    return { cards, middle, bottom: count ? bottom : zone.y + height / 2, width };
  });
  return { size, hands };
}

/** Places for hands of `counts` cards in a zone, each with `caption` pixels free below it. */
export function layOut(counts, zone, widest, caption) {
  const inLine = arrange(counts, zone, counts.length, widest, caption);
  const inPairs = counts.length > 2 && arrange(counts, zone, 2, widest, caption);
  return (inPairs && inPairs.size > inLine.size ? inPairs : inLine).hands;
}
