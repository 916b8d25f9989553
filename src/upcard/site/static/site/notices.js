// The strip at the foot of the page: loading, or what has gone wrong with it.

import { h, show } from "../js/dom.js";

const strip = h("div.site-notice", { hidden: true });
const bar = h("progress", { max: 1, value: 0, "aria-label": "Loading the game" });
document.body.append(strip);

/** From 0 to 1, or null when it is done. */
export function showProgress(share) {
  if (!bar.isConnected) show(strip, h("span", null, "Loading the game…"), bar);
  strip.hidden = share === null;
  bar.value = share ?? 1;
}

export function showTrouble(message, label = "Try again", onclick = () => location.reload()) {
  const wayOut = h("button.button.gold", { onclick }, label);
  show(strip, h("span", { role: "alert" }, message), wayOut).hidden = false;
}
