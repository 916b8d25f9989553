// Saving the builder's table, never over another unasked.

import { explain, post } from "../api.js";
import { h } from "../dom.js";
import { closeDialog, dialog } from "../frame.js";
import { link, redraw } from "../router.js";
import { encoded } from "./parts.js";

let justSaved = null;

export function saveForm(table, keys, { title, is_own }) {
  const field = h("input", {
    name: "title",
    value: is_own ? title : "",
    placeholder: "Joe's Casino",
    maxlength: 40,
    autocomplete: "off",
    "aria-label": "The table's name",
    "aria-describedby": "problem-title",
  });
  const problem = h("p.problem", { id: "problem-title", role: "alert" });
  let isSaving = false;
  const save = async (over) => {
    const saved = await post(
      "study/table",
      { table },
      { keys: encoded(keys), title: field.value, over },
    );
    if (saved.exists) return (await mayReplace(saved.message)) && save(saved.exists);
    justSaved = saved.name;
    history.replaceState(null, "", link("builder", saved.name));
    await redraw();
  };
  const submit = async (over) => {
    if (isSaving) return;
    [isSaving, problem.textContent] = [true, ""];
    await save(over).catch((error) => explain(error, (message) => (problem.textContent = message)));
    isSaving = false;
  };
  const onsubmit = (event) => (event.preventDefault(), submit(is_own ? table : ""));
  const asNew = { type: "button", onclick: () => submit("") };
  const next = (page, label) => h("a.button", { href: link(page, table) }, label);
  const saved = h(
    "div.saved",
    null,
    justSaved === table && h("p.gain", { role: "status" }, `${title} is saved, and in the lobby.`),
    h(
      "div.choices",
      null,
      next("play", "Play it"),
      next("train", "Drill it"),
      next("chart", "Its chart"),
    ),
  );
  justSaved = null;
  return h(
    "form.panel.save-table",
    { onsubmit },
    h("h2", null, "Save this table"),
    h(
      "div.choices",
      null,
      field,
      h("button.button.gold", null, is_own ? "Save changes" : "Save"),
      is_own && h("button.button.quiet", asNew, "Save as new"),
    ),
    problem,
    is_own && !Object.keys(keys).length && saved,
  );
}

async function mayReplace(message) {
  const answer = (kind, label, value, autofocus) =>
    h(
      `button.button${kind}`,
      { type: "button", autofocus, onclick: () => closeDialog(value) },
      label,
    );
  const choices = [answer(".quiet", "Keep it", "", true), answer(".gold", "Replace it", "replace")];
  const question = h(
    "p",
    null,
    `${message} Replace its rules with these? Your cash and records there stay.`,
  );
  return (
    (await dialog("Replace the table?", question, h("div.choices.end", null, choices))) ===
    "replace"
  );
}
