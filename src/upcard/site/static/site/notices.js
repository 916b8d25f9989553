// The strip at the edge of the page: what is loading, or a message with a button or two.

import { h, show } from "../js/dom.js";

const strip = h("div.site-notice", { hidden: true });
const bar = h("progress", { max: 1, value: 0 });
document.body.append(strip);

/** `what` is "game" or "solver". `share` goes from 0 to 1, and is null once it has loaded. */
export function showProgress(what, share) {
  strip.dataset[what] = share === null ? "loaded" : "loading";
  if (share === null && strip.dataset.loading !== what) return;
  if (strip.dataset.loading !== what) {
    bar.setAttribute("aria-label", `Loading the ${what}`);
    show(strip, h("span", null, `Loading the ${what}…`), bar).dataset.loading = what;
  }
  strip.hidden = share === null;
  bar.value = share ?? 1;
}

/** `actions` holds a function for each button, by its label. */
export function showNotice(message, actions) {
  const button = ([label, onclick], place) =>
    h(place ? "button.button" : "button.button.gold", { onclick }, label);
  delete strip.dataset.loading;
  show(strip, h("span", { role: "alert" }, message), Object.entries(actions).map(button));
  strip.hidden = false;
}

export function hideNotice() {
  if (!strip.dataset.loading) strip.hidden = true;
}
