// Keys and clicks, taken so that one gesture makes one move at most.

import { h } from "./dom.js";

const DOUBLE_MS = 350;
const SLOWEST_DOUBLE_MS = 1500;
const DOUBLE_PIXELS = 30;

let last = { timeStamp: -Infinity };
let echo = false;

// A mouse counts its own clicks. Taps are counted unevenly, so they go by time and place.
addEventListener(
  "click",
  (click) => {
    const distance = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
    const isCounted = click.detail > 1 && click.pointerType !== "touch";
    const within = isCounted ? SLOWEST_DOUBLE_MS : DOUBLE_MS;
    echo =
      click.detail > 0 && distance < DOUBLE_PIXELS && click.timeStamp - last.timeStamp < within;
    if (click.detail && !echo) last = click;
  },
  { capture: true },
);

// A held Enter would click the focused button again and again.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

/** Whether the click in hand is the second half of a double click. */
export const isEcho = () => echo;

/** Whether it is that, and has fallen on something that took the place of what was clicked. */
export const isStray = () => echo && !last.target.isConnected;

/** A button that makes a move. The reply may come between the two halves of a double click. */
export function moveButton(classes, { name, label, key }, act) {
  return h(
    `button${classes}`,
    { type: "button", name, "aria-keyshortcuts": key, onclick: () => echo || act() },
    label,
    key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

/** Whether a key is the page's to take, and not the browser's, a dialog's or a control's. */
export function isOurs(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isAltGraph(event);
  if (isShortcut || document.querySelector("dialog[open]")) return false;
  if (event.key === "Escape") return true;
  if (event.target.matches("input, select")) return /^([/?]|F\d)$/.test(event.key);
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
