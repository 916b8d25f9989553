// Buttons, fields and choices, and saying what is wrong with them.
// A list of `choices` holds a [value, words] for each.

import { explain } from "./api.js";
import { h, show } from "./dom.js";

/** `look` may be "gold", "quiet" or "danger". */
export const button = (label, onclick, look = "") =>
  h("button.button", { type: "button", class: look, onclick }, label);

export const linkButton = (label, href, look = "") => h("a.button", { href, class: look }, label);

export const problem = (message) => h("p.problem", { role: "alert" }, message);

/** Gives a handler for a failed request, which puts the refusal in place of what `node` holds. */
export const refusalInto = (node) => (error) =>
  explain(error, (message) => show(node, problem(message)));

/** A value that is `chosen` is offered even if it is not among the choices. */
export function select(attributes, choices, chosen) {
  const isListed = !chosen || choices.some(([value]) => value === chosen);
  const option = ([value, words]) => h("option", { value, selected: value === chosen }, words);
  return h("select", attributes, (isListed ? choices : [...choices, [chosen, chosen]]).map(option));
}

/** A labelled list that acts as soon as something is chosen. */
export function chooser(label, name, choices, chosen, choose) {
  const onchange = ({ target }) => choose(target.value);
  return h("label.chooser", label, select({ name, onchange }, choices, chosen));
}

export function tableChooser(listings, chosen, choose, label = "Table") {
  const choices = listings.map(({ name, title }) => [name, title]);
  return chooser(label, "table", choices, chosen, choose);
}

/** Radio buttons that look like a row of tabs. */
export function segments(attributes, name, choices, chosen) {
  const radio = ([value, words]) =>
    h("label", h("input.unseen", { type: "radio", name, value, checked: value === chosen }), words);
  return h("div.segments", { role: "radiogroup", ...attributes }, choices.map(radio));
}

/** A form that the page deals with, so that the browser neither checks it nor sends it. */
export function form(classes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${classes}`, { autocomplete: "off", novalidate: true, onsubmit }, children);
}

/** A form of one line. `submit` gets what was typed. */
export function lineForm(label, action, attributes, submit) {
  const input = h("input", { "aria-label": label, ...attributes });
  return form(".line", () => submit(input.value), input, h("button.button.gold", action));
}

/** Where `showProblems` says what is wrong with these controls, which share a name. */
export function roomForProblem(...controls) {
  const id = `problem-${controls[0].name}`;
  for (const control of controls) control.setAttribute("aria-describedby", id);
  return h("p.problem", { id, role: "alert" });
}

/** A control with its label, any unit such as "$", and room for a problem with it. */
export function field(label, control, unit) {
  const sign = unit && h("i", { "aria-hidden": "true" }, unit);
  return h("div.field", h("label", h("span", label), control, sign), roomForProblem(control));
}

/** Puts each message beside the control of its name. Gives those that have no such control. */
export function showProblems(node, problems) {
  const unplaced = { ...problems };
  for (const control of node.querySelectorAll("[aria-describedby^=problem-]")) {
    const message = problems[control.name] ?? "";
    node.querySelector(`#problem-${control.name}`).textContent = message;
    control.setAttribute("aria-invalid", Boolean(message));
    if (message) control.closest("details")?.setAttribute("open", "");
    delete unplaced[control.name];
  }
  return Object.values(unplaced);
}
