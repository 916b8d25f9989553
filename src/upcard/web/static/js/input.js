// Keys and clicks, taken so that one gesture makes one move at most, and none acts on
// something that the player has had no time to see.

import { h } from "./dom.js";

const SEEING_MS = 300;
const DOUBLE_MS = 350;
const BURST_MS = 700;
const LONGEST_BURST_MS = 1500;
const SAME_PLACE_PIXELS = 30;
const CONTROLS = "a, button";

let shownAt = -Infinity;
let previous = { at: -Infinity };
let first = previous; // of the burst of clicks in one place
let echo = false;

/** Something new has appeared, which the next key or tap would act on. */
export const markShown = () => (shownAt = performance.now());

export const isUnseen = () => performance.now() - shownAt < SEEING_MS;

/** Whether the click in hand is the later part of a double or triple click. */
export const isEcho = () => echo;

addEventListener(
  "click",
  (event) => {
    echo = false;
    if (!event.detail) return; // made by a key
    const { clientX: x, clientY: y } = event;
    const click = { x, y, at: performance.now(), control: event.target.closest?.(CONTROLS) };
    const isNear = Math.hypot(x - previous.x, y - previous.y) < SAME_PLACE_PIXELS;
    const gap = click.at - previous.at;
    // A mouse counts its own clicks. Taps are counted unevenly, so they go by time and place.
    const isCounted = event.detail > 1 && event.pointerType !== "touch";
    const isBurst =
      isNear && (gap < BURST_MS || isCounted) && click.at - first.at < LONGEST_BURST_MS;
    echo = isBurst && (gap < DOUBLE_MS || isCounted);
    previous = click;
    if (!isBurst || (!echo && isSame(first.control, click.control))) first = click;
    if (
      first.control?.isConnected === false &&
      click.control &&
      !isSame(first.control, click.control)
    ) {
      // It has fallen on something that took the place of what was clicked.
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

const isSame = (one, other) => one === other || Boolean(one?.name && one.name === other?.name);

// A held Enter would click the focused button again and again.
addEventListener(
  "keydown",
  (event) => {
    echo = false;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  },
  { capture: true },
);

/** A button that makes a move. The reply may come between the two halves of a double click. */
export function moveButton(classes, { name, label, key }, act) {
  const onclick = () => echo || isUnseen() || act();
  return h(
    `button${classes}`,
    { type: "button", name, "aria-keyshortcuts": key, onclick },
    label,
    key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

/** Whether a key is the page's to take, and not the browser's, a dialog's or a control's. */
export function isOurs(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isAltGraph(event);
  if (isShortcut || event.defaultPrevented || document.querySelector("dialog[open]")) return false;
  if (event.key === "Escape") return true;
  if (event.target.matches("input, select, textarea")) {
    return Boolean(event.target.closest("[data-keys]")) && /^([/?]|F\d)$/.test(event.key);
  }
  const presses = event.key === "Enter" || event.key === " ";
  return !(presses && event.target.matches("button, a, summary"));
}

const isAltGraph = (event) => event.getModifierState("AltGraph");

// A clicked button must not keep the focus, or Enter would press it again instead of dealing.
addEventListener("mousedown", (event) => {
  const stage = event.target.closest("[data-keys]");
  if (!stage || !event.target.closest("button, [role=button]")) return;
  event.preventDefault();
  stage.querySelector("main").focus({ preventScroll: true });
});

/** Waits that a key or a tap can cut short. */
export class Pace {
  isHurried = false;
  #wake = () => {};

  start() {
    this.isHurried = false;
  }

  hurry() {
    this.isHurried = true;
    this.#wake();
  }

  async wait(seconds) {
    if (this.isHurried || !seconds) return;
    await new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, seconds * 1000);
    });
  }
}
