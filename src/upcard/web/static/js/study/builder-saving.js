// Saving the builder's table, never over another unasked, and deleting it.

import { explain, post } from "../api.js";
import { h } from "../dom.js";
import { closeDialog, dialog } from "../frame.js";
import { go, link, redraw } from "../router.js";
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
    if (saved.exists) {
      const question = `${saved.message} Replace its rules with these? Your cash there stays.`;
      return (await agrees("Replace", question)) && save(saved.exists);
    }
    justSaved = saved.name;
    history.replaceState(null, "", link("builder", saved.name));
    await redraw();
  };
  const remove = async () => {
    if (!(await agrees("Delete", `Delete ${title}? Its rounds stay in your history.`))) return;
    await post("study/delete", { table });
    go();
  };
  const attempt = async (action) => {
    if (isSaving) return;
    [isSaving, problem.textContent] = [true, ""];
    await action().catch((error) => explain(error, (message) => (problem.textContent = message)));
    isSaving = false;
  };
  const onsubmit = (event) => (event.preventDefault(), attempt(() => save("")));
  const deleting = { type: "button", onclick: () => attempt(remove) };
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
      h("button.button.gold", null, "Save"),
      is_own && h("button.button.quiet", deleting, "Delete"),
    ),
    is_own && h("small", null, "Keep the name to change this table, or give another for a new one."),
    problem,
    is_own && !Object.keys(keys).length && saved,
  );
}

/** `verb` is what would be done to a table. Keeping it is the default. */
async function agrees(verb, question) {
  const answer = (kind, label, value, autofocus) =>
    h(
      `button.button${kind}`,
      { type: "button", autofocus, onclick: () => closeDialog(value) },
      label,
    );
  const choices = [answer(".quiet", "Keep it", "", true), answer(".gold", `${verb} it`, "yes")];
  const content = [h("p", null, question), h("div.choices.end", null, choices)];
  return (await dialog(`${verb} the table?`, ...content)) === "yes";
}
