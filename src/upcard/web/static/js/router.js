// Which page is showing. The place is in the address, so that a reload comes back to it.
//
// A page is an async function of the address's parts. It gives {title, node}, and perhaps:
//   start(), stop()
//   onKey(event), onEarlyKey(event)   see input.js
//   mayLeave()    resolves to false to keep the player there
//   outlastsCuts  true if it need not be drawn afresh when a lost connection is back

import { explain, stopWaiting } from "./api.js";
import { h, show } from "./dom.js";
import { learnGlance, openGateTo } from "./input.js";
import { knowPlayer } from "./player.js";
import { thisDevice } from "./storage.js";

let pages, current, shownAddress;
// Counts, by which work that has been overtaken while it waited knows to do nothing.
let drawings = 0;
let questionsAsked = 0;
let agreedAddress = null;

export const link = (...parts) => `#/${parts.filter(Boolean).map(encodeURIComponent).join("/")}`;

export function go(...parts) {
  location.hash = link(...parts);
}

/** What follows "?" in the address, so that a page can be bookmarked with its inputs. */
export const inputs = () => Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));

export function keepInputs(values) {
  const query = String(new URLSearchParams(values));
  shownAddress = location.hash.split("?")[0] + (query && `?${query}`);
  replaceAddress(shownAddress);
}

export function startRouter(routes) {
  pages = new Map(Object.entries(routes));
  if (location.hash === link("resume")) replaceAddress(thisDevice.get("address") ?? link());
  addEventListener("hashchange", navigate);
  addEventListener("playergone", redraw);
  return redraw();
}

/** A lost connection is back. */
export const recover = () => (current?.outlastsCuts && address() === shownAddress) || redraw();

const address = () => location.hash || link();
const replaceAddress = (hash) => history.replaceState(null, "", hash);

/** The address has changed. The page that is showing may first ask whether to leave. */
async function navigate() {
  const wanted = address();
  const verdict = wanted === agreedAddress || (current?.mayLeave?.() ?? true);
  agreedAddress = null;
  if (verdict !== true) {
    // The page's address goes back on top, so that a reload is not leaving, and Back asks again.
    history.pushState(null, "", shownAddress);
    const mine = ++questionsAsked;
    if (!(await verdict) || mine !== questionsAsked) return;
    agreedAddress = wanted;
    return history.back();
  }
  await redraw();
  scrollTo(0, 0);
}

export async function redraw() {
  const mine = ++drawings;
  const hash = address();
  let page;
  stopWaiting();
  // A move made on the old page from now on would be missing from the new one.
  const table = document.querySelector("[data-keys] main");
  table?.setAttribute("inert", "");
  if (table?.contains(document.activeElement)) document.activeElement.blur(); // keys reach the gate
  try {
    const [hasPlayer] = await Promise.all([knowPlayer(), learnGlance()]);
    const [name, ...parts] = hasPlayer ? partsOf(hash) : ["players"];
    page = await (pages.get(name) ?? pages.get(""))(...parts);
  } catch (error) {
    explain(error, (message) => (page = trouble(message)));
  }
  if (!page || mine !== drawings) return;
  current?.stop?.();
  current = page;
  shownAddress = hash;
  thisDevice.set("address", hash);
  document.title = page.title ? `${page.title} · Upcard` : "Upcard";
  const wasChoosing = document.activeElement.matches("select");
  const main = show(document.getElementById("page"), page.node).querySelector("main");
  main.tabIndex = -1;
  main.setAttribute("aria-label", page.title ?? "Lobby");
  ((wasChoosing && main.querySelector("select")) || main).focus({ preventScroll: true });
  openGateTo(page);
  page.start?.();
}

function partsOf(hash) {
  try {
    return hash.split("?")[0].slice(2).split("/").map(decodeURIComponent);
  } catch {
    return [""];
  }
}

function trouble(message) {
  const node = h(
    "main.sheet.trouble",
    h("h1", "That did not work"),
    h("p", { role: "alert" }, message),
    h(
      "a.button.back",
      { href: link(), onclick: () => address() === link() && redraw() },
      "Go to the lobby",
    ),
  );
  return { title: "That did not work", node };
}
