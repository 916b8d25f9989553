// What the three drawings are made of.

import { h } from "../js/dom.js";

export const part = (classes, ...children) => h("div", { class: classes }, children);

/** Lettering and trim, which a screen reader passes over. */
export const trim = (classes, ...children) =>
  h("div", { class: classes, "aria-hidden": "true" }, children);

export const row = (keys, look = "") => part(`vm-row ${look}`, keys);

/**
 * A key and the words printed round it. One that `sends` nothing is only for show, and Tab passes
 * over one that is `quiet`.
 */
export function key(face, { sends, name = face, look = "", above = [], beside, under, quiet }) {
  const print = [part("vm-face", face), under && trim("vm-under", under)];
  const named = { "data-key": sends, "data-name": name, "aria-label": name };
  const cap = sends
    ? h("button.vm-cap", { type: "button", tabindex: quiet ? -1 : 0, ...named }, print)
    : trim("vm-cap", print);
  const shifts = above.map((words, place) => part(`vm-shift-${place + 1}`, words));
  return part(`vm-key ${look}`, trim("vm-above", shifts), cap, beside && trim("vm-beside", beside));
}
