// Where the cards go. Hands shrink and wrap to fit their room, and every index stays in sight.

export const ASPECT = 1.4;

// In card widths: how much of a card the next must leave uncovered, and how much it likes to.
const LEAST_STEP = 0.31;
const EASY_STEP = 0.46;
const ROW_STEP = 0.58;
const GAP = 8;

/** The widest cards at which `count` of them fit a box, and how many go in a row. */
function fit(count, width, height, widest) {
  let best = { size: 0 };
  for (let rows = 1; rows <= count; rows++) {
    const across = Math.ceil(count / rows);
    const size = Math.min(
      widest,
      width / (1 + LEAST_STEP * (across - 1)),
      height / (ASPECT + ROW_STEP * (rows - 1)),
    );
    if (size > best.size * 1.1) best = { size, across, rows };
  }
  return best;
}

function arrange(counts, zone, columns, widest, caption) {
  const lines = Math.ceil(counts.length / columns);
  const width = Math.min(zone.width / columns, columns > 1 ? widest * 2.6 : Infinity);
  const height = zone.height / lines;
  const fits = counts.map((count) =>
    fit(Math.max(count, 2), width - GAP, Math.max(height - caption, 20), widest),
  );
  const size = Math.min(...fits.map((found) => found.size));
  const hands = fits.map(({ across, rows }, place) => {
    const line = Math.floor(place / columns);
    const inLine = Math.min(columns, counts.length - line * columns);
    const middle = zone.x + zone.width / 2 + ((place % columns) - (inLine - 1) / 2) * width;
    const step = Math.min(EASY_STEP * size, (width - GAP - size) / Math.max(across - 1, 1));
    const tall = size * (ASPECT + ROW_STEP * (rows - 1));
    const top = zone.y + line * height + (height - caption - tall) / 2;
    const left = middle - (size + step * (across - 1)) / 2;
    const cards = Array.from({ length: counts[place] }, (_, at) => ({
      x: left + step * (at % across),
      y: top + size * ROW_STEP * Math.floor(at / across),
      size,
    }));
    return { cards, middle, bottom: top + tall, width };
  });
  return { size, hands };
}

/** Places for hands of `counts` cards in a zone, each with `caption` pixels free below it. */
export function layOut(counts, zone, widest, caption) {
  const inLine = arrange(counts, zone, counts.length, widest, caption);
  const inPairs = counts.length > 2 && arrange(counts, zone, 2, widest, caption);
  return (inPairs && inPairs.size > inLine.size ? inPairs : inLine).hands;
}
