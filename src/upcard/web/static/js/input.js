// The one gate that every tap and key passes, on every page. It drops whatever comes before its
// target could be seen, so a page's own handlers need no such checks.
//
// The gate notices new controls by itself. A page tells it only two things:
//   markShown()          something new is in `main`, such as a card or a question
//   <main data-busy>     cards are moving or a reply is awaited, so input only fires "hurry"
//
// A key that is dropped goes to the page's onEarlyKey({key, repeat}), which may use it for typing
// and for nothing else. So does a dropped tap on a control that has a data-key.

import { get } from "./api.js";
import { h } from "./dom.js";

const DOUBLE_TAP_MS = 350;
const BURST_GAP_MS = 700; // taps in one place that come closer than this are aimed at one thing
const LONGEST_BURST_MS = 1500;
const FINGER_PIXELS = 30;
const CONTROLS = "a, button, label, summary";
const FIELDS = "input, select, textarea";
const FUNCTION_KEY = /^F\d$/;
const ALWAYS_OPEN = ["Escape", "Tab", "Shift", "/", "?"];

let page = null;
let glanceMs = null;
let shownAt = -Infinity;
let appearedAt = new Map(); // by each control's name, so that one that is redrawn is not new
let burst = null;

/** The game says how long it takes to see something. No page is shown before this is known. */
export async function learnGlance() {
  glanceMs ??= 1000 * (await get("glance"));
}

/** Keys go to this page from now on. It has just been drawn. */
export function openGateTo(newPage) {
  page = newPage;
  markShown();
}

export function markShown() {
  shownAt = performance.now();
}

const hasBeenSeen = (since) => performance.now() - since >= glanceMs;
const isBusy = () => Boolean(document.querySelector("main:is([data-busy], [inert])"));
const isTooEarly = () => isBusy() || !hasBeenSeen(shownAt);
const nameOf = (control) =>
  control.name || control.getAttribute("aria-label") || control.textContent;

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

function hurry() {
  if (isBusy() && hasBeenSeen(shownAt)) dispatchEvent(new Event("hurry"));
}

function noteNewControls() {
  const names = [...document.querySelectorAll(CONTROLS)].map(nameOf);
  const now = performance.now();
  appearedAt = new Map(names.map((name) => [name, appearedAt.get(name) ?? now]));
}

/** Taps in quick succession on one place. All of them are aimed at what the first one hit. */
class Burst {
  constructor({ clientX: x, clientY: y }, control) {
    const finger = [x - FINGER_PIXELS, y - FINGER_PIXELS, 2 * FINGER_PIXELS, 2 * FINGER_PIXELS];
    this.control = control;
    this.name = control && nameOf(control);
    this.area = control?.getBoundingClientRect() ?? new DOMRect(...finger);
    this.wasHurrying = isBusy();
    this.hasActed = false;
    this.beganAt = this.lastAt = performance.now();
  }

  /** Whether a tap is aimed where the first was, and is not a new gesture on the same thing. */
  isContinuedBy(tap, control) {
    const { left, right, top, bottom } = this.area;
    const { clientX: x, clientY: y } = tap;
    const now = performance.now();
    if (x < left || x > right || y < top || y > bottom) return false;
    if (now - this.lastAt >= BURST_GAP_MS || now - this.beganAt >= LONGEST_BURST_MS) return false;
    // A mouse counts its own double clicks. Taps are counted unevenly, so they go by time.
    const isDouble = tap.detail > 1 && tap.pointerType !== "touch";
    return isDouble || now - this.lastAt < DOUBLE_TAP_MS || this.hasLostItsTarget(control);
  }

  /** Whether something else is now where the first tap fell. */
  hasLostItsTarget(control) {
    if (this.wasHurrying) return !isBusy();
    return Boolean(this.control) && this.name !== (control && nameOf(control));
  }

  /** Whether it is still the double or triple tap that pressed a control. */
  get isEchoing() {
    const length = this.lastAt - this.beganAt;
    return Boolean(this.control) && !this.wasHurrying && length < BURST_GAP_MS;
  }
}

function onClick(click) {
  const { target } = click;
  if (target === burst?.control?.control) return; // a label is passing its click on to its field
  const control = target.closest(CONTROLS);
  const isTap = click.detail > 0; // a key can make a click too
  const isRepeated = isTap && burst?.isContinuedBy(click, control);
  if (isRepeated) burst.lastAt = performance.now();
  else if (isTap) burst = new Burst(click, control);

  const isInMain = Boolean(target.closest("main"));
  const isLeftOver = isRepeated && (burst.hasLostItsTarget(control) || shownAt >= burst.beganAt);
  const isNewControl = control && !hasBeenSeen(appearedAt.get(nameOf(control)) ?? -Infinity);
  if (!isLeftOver && !isNewControl && !(isInMain && isTooEarly())) {
    if (isTap) burst.hasActed = true;
    return;
  }
  drop(click);
  if (isInMain && !(isRepeated && burst.isEchoing)) hurry();
  if (isRepeated && burst.hasActed) return; // its key may now mean something else
  if (control?.dataset.key) page.onEarlyKey?.({ key: control.dataset.key, repeat: false });
}

function isShortcut(event) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

const pressesControl = ({ key, target }) =>
  ["Enter", " "].includes(key) && target.matches(CONTROLS);

/** Whether a key does something on this page, beyond typing in a field or moving about. */
function acts(event) {
  const { key, target } = event;
  if (ALWAYS_OPEN.includes(key) || target.closest("dialog")) return false;
  if (pressesControl(event) && !target.closest("main")) return false; // its click is gated
  if (key === "Enter") return true;
  if (!page?.onKey || (target.matches(FIELDS) && !FUNCTION_KEY.test(key))) return false;
  return key.length === 1 || Boolean(document.querySelector("[data-keys]"));
}

function onKeyDown(event) {
  if (isShortcut(event)) return;
  // A held Enter would click the focused button again and again.
  if (event.repeat && event.key === "Enter") return drop(event);
  if (!acts(event) || !(event.repeat || isTooEarly())) return;
  drop(event);
  if (!event.repeat) hurry();
  page?.onEarlyKey?.(event);
}

/** Hands the page a key that has passed the gate, unless a dialog or a control has a use for it. */
function deliverKey(event) {
  const { key, target } = event;
  if (isShortcut(event) || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (key === "Escape") {
    event.preventDefault(); // or this same key would close the warning that it opens
    if (!event.repeat) document.querySelector("a.back")?.click();
  } else if (target.matches(FIELDS)) {
    const isForTable = key === "/" || key === "?" || FUNCTION_KEY.test(key);
    if (isForTable && target.closest("[data-keys]")) page.onKey(event);
  } else if (!pressesControl(event)) {
    page?.onKey?.(event);
  }
}

// A clicked button must not keep the focus, or Enter would press it again instead of dealing.
function keepFocusOffButtons(event) {
  const room = event.target.closest("[data-keys]");
  if (!room || !event.target.closest("button, [role=button]")) return;
  event.preventDefault();
  room.querySelector("main").focus({ preventScroll: true });
}

new MutationObserver(noteNewControls).observe(document.body, { childList: true, subtree: true });
addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKeyDown, { capture: true });
addEventListener("keydown", deliverKey);
addEventListener("mousedown", keepFocusOffButtons);

/** A button that shows the key that presses it. */
export function moveButton(classes, { name, label, key }, onclick) {
  return h(
    `button${classes}`,
    { type: "button", name, "aria-keyshortcuts": key, onclick: () => onclick() },
    label,
    key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

/** Resolves at the next key or tap that comes while the page is busy. */
export const nextHurry = () =>
  new Promise((resolve) => addEventListener("hurry", resolve, { once: true }));

/** A run of waits. A key or a tap cuts it short, as does `hurry`. */
export class Pace {
  isHurried = false;
  #wake = () => {};

  /** Begin a new run, which has not been hurried yet. */
  start() {
    this.isHurried = false;
    addEventListener("hurry", this.hurry, { once: true });
  }

  hurry = () => {
    this.isHurried = true;
    this.#wake();
  };

  async wait(seconds) {
    if (this.isHurried || !seconds) return;
    await new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, seconds * 1000);
    });
  }
}
