// Typing a number. A phone's own keypad would hide the question, and may have no minus sign.

import { h } from "../dom.js";

const KEYS = [..."12345-⌫67890."];
const NAMES = { "-": "Minus", ".": "Point", "⌫": "Delete" };

export function keypad(label, submit) {
  const field = h("input", {
    name: "number",
    "aria-label": label,
    inputmode: "none",
    autocomplete: "off",
    maxlength: 12,
    // Keys that were turning cards may run on.
    onbeforeinput: (event) => /^[a-z ]$/i.test(event.data) && event.preventDefault(),
    onkeydown: (event) => event.key === "Enter" && send(),
  });
  const send = () => field.value && submit(field.value);
  const type = (key) => (field.value = key === "⌫" ? field.value.slice(0, -1) : field.value + key);
  const button = (key) =>
    h("button.button", { tabindex: -1, "aria-label": NAMES[key], onclick: () => type(key) }, key);
  const ok = h(
    "button.button.gold",
    { name: "answer", "aria-label": "Answer", onclick: send },
    "OK",
  );
  return h("div.keypad", field, KEYS.map(button), ok);
}
