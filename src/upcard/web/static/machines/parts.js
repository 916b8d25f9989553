// What the three drawings are made of.

export function part(classes, ...children) {
  const element = document.createElement("div");
  element.className = classes;
  element.append(...children);
  return element;
}

// Lettering and trim, which a screen reader passes over.
export function trim(classes, ...children) {
  const element = part(classes, ...children);
  element.setAttribute("aria-hidden", "true");
  return element;
}

// A key and the words printed round it. One that `sends` nothing is only for show.
export function key(face, { sends, name = face, look = "", above = [], beside, under, quiet }) {
  let cap = trim("vm-cap");
  if (sends) {
    cap = document.createElement("button");
    Object.assign(cap, { type: "button", className: "vm-cap", tabIndex: quiet ? -1 : 0 });
    Object.assign(cap.dataset, { key: sends, name });
    cap.setAttribute("aria-label", name);
  }
  cap.append(part("vm-face", face));
  if (under) cap.append(trim("vm-under", under));
  const shifts = above.map((words, place) => part(`vm-shift-${place + 1}`, words));
  const slot = part(`vm-key ${look}`, trim("vm-above", ...shifts), cap);
  if (beside) slot.append(trim("vm-beside", beside));
  return slot;
}

export function row(keys, look = "") {
  return part(`vm-row ${look}`, ...keys);
}
