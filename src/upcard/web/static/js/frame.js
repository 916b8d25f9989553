// What pages share: the bar along the top, and dialogs.

import { h, svg } from "./dom.js";
import { button } from "./forms.js";
import { player } from "./player.js";
import { link } from "./router.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  help: "M8.500 9a3.500 3.500 0 1 1 5.500 2.900c-1.300.9-2 1.500-2 3.100M12 19v.01",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.500v5M9 14.500v5",
  statistics: "M4 4v16h16M8 15l4-5 3 3 5-7",
  hint: "M9.500 18h5M10.500 21h3M9.500 15c0-2-3-3-3-6.500a5.500 5.500 0 0 1 11 0c0 3.500-3 4.500-3 6.500z",
  rename: "M4 20l1-4.500L16 4.500 19.500 8 8.500 19zM14 6.500l3.500 3.500",
  delete: "M5 7h14M9.500 7V4h5v3M7 7l1 13h8l1-13",
  player: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4.500 20c1-6.500 14-6.500 15 0",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** A link if `action` is an address, and otherwise a button. */
export function tool(name, label, action) {
  const named = { "aria-label": label, title: label };
  return typeof action === "string"
    ? h("a.tool", { ...named, href: action }, icon(name))
    : h("button.tool", { ...named, type: "button", onclick: action }, icon(name));
}

/** `figure` goes beside the title: cash, or a score. */
export function bar(title, tools, { back = { label: "Lobby", href: link() }, figure } = {}) {
  const who = h("span.who", { title: "Player" }, icon("player"), h("bdi", player.name));
  return h(
    "header.bar",
    h(
      "a.tool.back",
      { href: back.href, "aria-label": back.label, "aria-keyshortcuts": "Escape" },
      icon("back"),
      h("span", back.label),
    ),
    h("div.heading", h("h1", title), h("p", figure, who)),
    h("div.tools", tools),
  );
}

/** Links to pages that belong together. Each of the `pages` is [label, href, isCurrent]. */
export function tabs(name, pages) {
  const tab = ([label, href, isCurrent]) =>
    h("a", { href, "aria-current": isCurrent && "page" }, label);
  return h("nav.tabs", { "aria-label": name }, pages.map(tab));
}

/** A page that is read and scrolled. */
export function sheet(title, ...content) {
  return { title, node: [bar(title), h("main.sheet", content)] };
}

/** Resolves to the value given to `closeDialog`, or to "" if it is dismissed. */
export const dialog = (title, ...content) => guardedDialog(title, content, () => true);

/** A dialog that can be dismissed only when `mayClose` resolves to true. */
export function guardedDialog(title, content, mayClose) {
  closeDialog(); // a double click may ask twice
  const dismiss = async () => (await mayClose()) && node.close();
  const onclick = (click) => click.target === node && dismiss();
  const oncancel = (event) => {
    event.preventDefault();
    dismiss();
  };
  // A browser lets only the first of two Escapes be cancelled, so the key itself is taken.
  const onkeydown = (event) => event.key === "Escape" && oncancel(event);
  const node = h(
    "dialog",
    { "aria-label": title, onclick, oncancel, onkeydown },
    h("header", h("h2", title), tool("close", "Close", dismiss)),
    h("div.content", { tabindex: 0 }, content),
  );
  document.body.append(node);
  node.showModal();
  (node.querySelector("[autofocus]") ?? node.lastChild).focus();
  addEventListener("hashchange", () => node.close(), { once: true });
  return new Promise((resolve) => {
    node.addEventListener("close", () => {
      node.remove();
      resolve(node.returnValue);
    });
  });
}

export const closeDialog = (value) => document.querySelector("dialog[open]")?.close(value);

/** Asks before something is lost. Resolves to true for `yes`; Enter and Escape both say `no`. */
export async function agrees(title, question, { no, yes }) {
  const safe = button(no, () => closeDialog(""), "gold");
  const risky = button(yes, () => closeDialog("yes"));
  safe.autofocus = true;
  return (await dialog(title, h("p", question), h("div.choices", safe, risky))) === "yes";
}
