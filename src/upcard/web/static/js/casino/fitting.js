// Keeping words within the room that seating.js gave them, however long they turn out to be.

const SHORTER = ["short", "shortest"]; // classes that leave more and more out
const EASY_SCALE = 0.85;
const MARGIN = 3; // pixels between neighbours

/** Each caption shrinks a little, then leaves things out, and then shrinks as far as it must. */
export function fitWords(nodes) {
  for (const name of SHORTER) {
    const tooLong = nodes.filter((node) => scaleFor(node) < EASY_SCALE);
    for (const node of tooLong) node.classList.add(name);
  }
  const scales = nodes.map(scaleFor);
  for (const [at, node] of nodes.entries()) {
    if (scales[at] < 1) node.style.scale = scales[at];
  }
}

/** The scale at which a caption's parts fit its box, and at most 1. */
function scaleFor(node) {
  const parts = [...node.querySelectorAll(":scope > :is(.total, .outcome, .extra, .stake)")].filter(
    (part) => part.offsetWidth && getComputedStyle(part).position !== "absolute",
  );
  if (!parts.length) return 1;
  const left = Math.min(...parts.map((part) => part.offsetLeft));
  const right = Math.max(...parts.map((part) => part.offsetLeft + part.offsetWidth));
  const foot = Math.max(...parts.map((part) => part.offsetTop + part.offsetHeight));
  const across = (node.offsetWidth - MARGIN) / (right - left);
  return Math.min(1, across, node.matches(".column") ? node.offsetHeight / foot : 1);
}

export const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;
