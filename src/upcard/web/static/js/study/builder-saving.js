// Saving the builder's table, never over another unasked, and deleting it.

import { explain, post } from "../api.js";
import { h } from "../dom.js";
import { button, form, linkButton, roomForProblem } from "../forms.js";
import { agrees } from "../frame.js";
import { go, link, redraw } from "../router.js";
import { encoded } from "./parts.js";

let justSaved = null;

export function saveForm(table, keys, { title, is_own }) {
  const field = h("input", {
    name: "title",
    value: is_own ? title : "",
    placeholder: "Joe's Casino",
    maxlength: 40,
    "aria-label": "The table's name",
  });
  const problem = roomForProblem(field);
  let isSaving = false;
  const save = async (over) => {
    const body = { keys: encoded(keys), title: field.value, over };
    const saved = await post("study/table", { table }, body);
    if (saved.exists) {
      const question = `${saved.message} Replace its rules with these? Your cash there stays.`;
      return (await agreesTo("Replace", question)) && save(saved.exists);
    }
    justSaved = saved.name;
    history.replaceState(null, "", link("builder", saved.name));
    await redraw();
  };
  const remove = async () => {
    if (!(await agreesTo("Delete", `Delete ${title}? Its rounds stay in your history.`))) return;
    await post("study/delete", { table });
    go();
  };
  const attempt = async (action) => {
    if (isSaving) return;
    [isSaving, problem.textContent] = [true, ""];
    await action().catch((error) => explain(error, (message) => (problem.textContent = message)));
    isSaving = false;
  };
  const next = (page, label) => linkButton(label, link(page, table));
  const saved = h(
    "div.stack.saved",
    justSaved === table && h("p.gain", { role: "status" }, `${title} is saved, and in the lobby.`),
    h(
      "div.choices",
      next("play", "Play it"),
      next("train", "Drill it"),
      next("chart", "Its chart"),
    ),
  );
  const deleting = is_own && button("Delete", () => attempt(remove), "quiet");
  justSaved = null;
  return form(
    ".panel.stack.save-table",
    () => attempt(() => save("")),
    h("h2", "Save this table"),
    h("div.choices", field, h("button.button.gold", "Save"), deleting),
    is_own && h("small", "Keep the name to change this table, or give another for a new one."),
    problem,
    is_own && !Object.keys(keys).length && saved,
  );
}

const agreesTo = (verb, question) =>
  agrees(`${verb} the table?`, question, { no: "Keep it", yes: `${verb} it` });
