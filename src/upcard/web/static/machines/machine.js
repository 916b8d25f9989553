// A vintage machine's body round its screen. It knows keys by name, and no rule of any game.

import { hp48 } from "./hp48.js";
import { part } from "./parts.js";
import { ti83 } from "./ti83.js";
import { ts2068 } from "./ts2068.js";

const MODELS = { hp48, ti83, ts2068 };
const FLASH_MS = 140;
// How much larger than its screen a body may be drawn, to use the room between two scales.
const SLACK = 1.12;
// In less width than this, as on a phone held upright, a body that can sheds its trim.
const NARROW_WINDOW = 520;
// A screen that whole pixels would leave this much smaller than its room fills the room instead.
const MOST_WASTE = 0.13;
// In less height than this, as on a phone held sideways, the keys go beside the screen.
const LOW_WINDOW = 520;

// `element` takes its scale from its parent, which must have a size of its own.
export function buildMachine(name, onKey) {
  const model = MODELS[name];
  const screen = new Image(...model.pixels);
  Object.assign(screen, { className: "vm-screen", alt: "", draggable: false });
  const body = part(`vm-body vm-${name}`, ...model.build(screen));
  body.setAttribute("role", "group");
  body.setAttribute("aria-label", model.title);
  const element = part("vm", body);
  const buttons = [...body.querySelectorAll("button")];
  let zones = [];
  let legend = [];

  function keyUnder({ clientX, clientY }) {
    const box = screen.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * model.pixels[0];
    const y = ((clientY - box.top) / box.height) * model.pixels[1];
    const holds = ([left, top, wide, tall]) =>
      x >= left && x < left + wide && y >= top && y < top + tall;
    return zones.find(holds)?.[4];
  }

  function flash(key) {
    const typed = key.length === 1 ? key.toLowerCase() : key;
    const soft = legend.find((line) => line.key === typed)?.soft;
    const own = (wanted) => buttons.find((button) => button.dataset.key === wanted);
    const button = own(typed) ?? own(soft);
    button?.classList.add("vm-down");
    setTimeout(() => button?.classList.remove("vm-down"), FLASH_MS);
  }

  function show(frame) {
    ({ zones = [], legend = [] } = frame);
    screen.src = frame.src;
    screen.alt = frame.spoken;
    for (const button of buttons) {
      const { key, name } = button.dataset;
      const does = legend.find((line) => line.soft === key || line.key === key);
      button.setAttribute("aria-label", does ? `${name}: ${does.label}` : name);
    }
  }

  // A clicked key must not take the focus, or Enter would press it again.
  body.addEventListener("mousedown", (event) => event.preventDefault());
  body.addEventListener("click", (event) => {
    const cap = event.target.closest(".vm-cap");
    const key = event.target === screen ? keyUnder(event) : cap && (cap.dataset.key ?? model.idle);
    if (key) onKey(key, event);
  });
  screen.addEventListener("pointermove", (event) => {
    screen.classList.toggle("vm-pointing", Boolean(keyUnder(event)));
  });

  const refit = () => fit(element, model);
  const watcher = new ResizeObserver(refit);
  watcher.observe(element);
  window.addEventListener("resize", refit); // zooming changes the device's pixels
  function destroy() {
    watcher.disconnect();
    window.removeEventListener("resize", refit);
    element.remove();
  }
  return { element, screen, hasSoftKeys: model.hasSoftKeys, show, flash, destroy };
}

// Each of the screen's pixels takes a whole number of the device's. The body is measured in --u.
function fit(element, { pixels, needs, sideways, narrow }) {
  const { offsetWidth: width, offsetHeight: height } = element.parentElement;
  const isSideways = innerHeight <= LOW_WINDOW && innerWidth >= 1.25 * innerHeight;
  const isNarrow = Boolean(narrow) && !isSideways && innerWidth <= NARROW_WINDOW;
  const [wide, tall] = isSideways ? sideways : isNarrow ? narrow : needs;
  const room = Math.min(width / wide, height / tall);
  const whole = Math.max(1, Math.floor(room * devicePixelRatio)) / devicePixelRatio;
  const scale = room < whole || (isNarrow && whole < room * (1 - MOST_WASTE)) ? room : whole;
  const sizes = {
    "--u": Math.max(scale, Math.min(room, scale * SLACK)),
    "--screen-width": scale * pixels[0],
    "--screen-height": scale * pixels[1],
  };
  for (const [name, size] of Object.entries(sizes)) {
    element.closest("main").style.setProperty(name, `${size}px`); // the coach keeps clear by them
  }
  element.classList.toggle("vm-narrow", isNarrow);
  element.classList.toggle("vm-sideways", isSideways);
}
