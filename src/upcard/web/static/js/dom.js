// Building the page. Strings become text nodes, so no name can turn into markup.

function fill(node, content) {
  const hasAttributes = content[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasAttributes ? content.shift() : {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return show(node, content);
}

/** An element, with any attributes and then its children: `h("p.note", {id: "x"}, "text")`. */
export function h(tagAndClasses, ...content) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const node = fill(document.createElement(tag), content);
  if (classes.length) node.classList.add(...classes);
  return node;
}

export const svg = (tag, ...content) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), content);

/** An element round each item: `h("ul", each("li", texts))`. */
export const each = (tagAndClasses, items, attributes = {}) =>
  items.map((item) => h(tagAndClasses, attributes, item));

/** Replace a node's children. Lists are flattened, and blanks left out. */
export function show(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** Like `show`, but the keyboard stays on the control of the same name, or else on `home`. */
export function showKeepingFocus(node, home, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  show(node, children);
  if (!focused) return;
  const same = [...node.querySelectorAll("[name]")].find(({ name }) => name === focused.name);
  (same ?? home).focus({ preventScroll: true });
}

const SPOKEN_LINES = 12;

/** Tell a screen reader. */
export function say(text) {
  if (!text) return;
  const log = document.getElementById("spoken");
  log.append(h("p", text));
  if (log.childElementCount > SPOKEN_LINES) log.firstChild.remove();
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The address of one of the page's own files, wherever they are kept. */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

const styles = new Map();

/** Resolves once the stylesheet of this name, in css/, is in force. */
export function useStyles(name) {
  const href = `css/${name}.css`;
  const load = (done) => {
    const onerror = () => done(styles.delete(href));
    document.head.append(
      h("link", { rel: "stylesheet", href: asset(href), onload: done, onerror }),
    );
  };
  if (!styles.has(href)) styles.set(href, new Promise(load));
  return styles.get(href);
}
