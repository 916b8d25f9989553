// A discard tray seen from the side, with one deck beside it for scale. It shows no number.

import { svg } from "../dom.js";

const FLOOR = 262;
const TALLEST = 220;
const [DEPTH_X, DEPTH_Y] = [34, 22];

function stack(x, width, height) {
  const top = FLOOR - height;
  // Real stacks are never quite square.
  const edges = Array.from({ length: Math.floor(height / 2) }, (_, at) => {
    const skew = Math.sin(at * at) * 1.3;
    return `M${x + skew} ${FLOOR - 1 - 2 * at}h${width}l${DEPTH_X} ${-DEPTH_Y}`;
  });
  return [
    svg("path", {
      class: "sides",
      d: `M${x} ${top}V${FLOOR}h${width}l${DEPTH_X} ${-DEPTH_Y}v${-height}Z`,
    }),
    svg("path", { class: "edges", d: edges.join("") }),
    svg("path", { class: "top", d: `M${x} ${top}h${width}l${DEPTH_X} ${-DEPTH_Y}h${-width}Z` }),
  ];
}

export function trayPicture({ dealt, one_deck }) {
  const height = TALLEST / Math.max(1, 2 * one_deck); // of the whole shoe
  const [x, width, top] = [26, 118, FLOOR - height];
  const full = Math.round(20 * dealt) * 5;
  const label = `A discard tray that holds the whole shoe, about ${full}% full.`;
  return svg(
    "svg",
    { class: "tray-picture", viewBox: "0 0 380 300", role: "img", "aria-label": label },
    svg("path", {
      class: "base",
      d: `M${x - 8} ${FLOOR + 8}v-8l${DEPTH_X + 6} ${-DEPTH_Y - 3}h${width + 12}v8l${-DEPTH_X - 2} ${DEPTH_Y + 3}Z`,
    }),
    svg("path", {
      class: "glass",
      d: `M${x} ${top}l${DEPTH_X} ${-DEPTH_Y}h${width}v${height}h${-width}L${x} ${FLOOR}Z`,
    }),
    dealt > 0 && stack(x + 4, width - 8, height * dealt),
    svg("path", {
      class: "glass",
      d: `M${x} ${top}h${width}l${DEPTH_X} ${-DEPTH_Y}v${height}L${x + width} ${FLOOR}H${x}ZM${x + width} ${top}V${FLOOR}`,
    }),
    svg("text", { x: x + width / 2 + 8, y: 292 }, "Discards"),
    stack(220, width - 8, height * one_deck),
    svg("text", { x: 220 + width / 2 + 4, y: 292 }, "One deck"),
  );
}
