// Chips, as the API describes them. They picture an amount; the figure beside them is what counts.

import { h } from "./dom.js";

export const chip = ({ label, colour }, level) =>
  h(`span.chip.${colour}`, { "aria-hidden": "true", "--level": level ?? 0 }, h("b", label));

export const pile = (stake) => stake && h("span.pile", stake.chips.map(chip));

/** A token for each stake that the house has put up. */
export const freeTokens = (count) =>
  Array.from({ length: count ?? 0 }, () =>
    h("span.token", { role: "img", "aria-label": "A free bet" }, h("b", "FREE")),
  );
