// The journal of visits to real casinos.

import { download, explain, get, postSlowly } from "../api.js";
import { h, say, show, useStyles } from "../dom.js";
import { bar, tool } from "../frame.js";
import { player } from "../player.js";
import { thisDevice } from "../storage.js";
import { VisitForm } from "./form.js";
import { journalPlot } from "./plot.js";

const TITLE = "Casino journal";
const MAX_FILE_BYTES = 256 * 1024;
const ABOUT =
  "After a real visit, add it here, to see how it went beside what was to be expected. No play money is counted.";

export async function journal(table) {
  const { node } = await journalPanels(table ? { table } : {});
  return { title: TITLE, node: [bar(TITLE), h("main.sheet", null, node)] };
}

/** `planned` has what the form starts from, where that is not the last visit's. */
export async function journalPanels(planned) {
  const styles = ["study-planner", "journal"].map((sheet) => useStyles(`css/${sheet}.css`));
  const [data] = await Promise.all([get("journal"), ...styles]);
  return new JournalPage(data, planned);
}

class JournalPage {
  #data;
  #form;
  #done = h("p.done", { tabindex: -1 });
  #soFar = h("section.panel.so-far");
  #entry = h("section.panel.entry");
  #list = h("section.panel.visits");
  #fileProblem = h("p.problem", { role: "alert" });
  #draftKey = `visit ${player.id}`;

  constructor(data, planned) {
    const results = h("div.results", null, this.#done, this.#soFar, this.#list);
    this.node = h("div.journal", null, results, this.#entry, this.#files());
    this.#draw(data);
    const draft = JSON.parse(thisDevice.get(this.#draftKey) || "null");
    if (draft) this.#openForm(draft.values, draft.id, draft.newest);
    else this.#openForm({ ...data.blank, ...planned });
  }

  #draw(data) {
    this.#data = data;
    const sentences = data.summary.map((sentence) => h("p", null, sentence));
    const hasVisits = data.visits.length > 0;
    // On a phone the plot pushes the form out of sight.
    const onclick = () => this.#entry.scrollIntoView();
    const toForm = h("button.button.to-form", { onclick }, "Add another visit");
    const standing = hasVisits && [sentences, toForm, journalPlot(data.points)];
    show(this.#soFar, standing || h("p", null, ABOUT));
    const lines = data.visits.map((visit) => this.#line(visit));
    show(this.#list, h("h2", null, "Visits"), h("ul", null, lines)).hidden = !hasVisits;
    show(this.#done, data.done);
    say(data.done);
  }

  /**
   * For a new visit, or with an `id` for changing one. What is typed outlasts a reload. So does
   * the `newest` visit at the first try, by which the game knows a visit that is sent again.
   */
  #openForm(values, id = null, newest = null) {
    const submit = (form) => {
      newest ??= this.#data.newest;
      keepDraft();
      this.#save(form, id, newest);
    };
    const form = new VisitForm(this.#data, values, id ? "Save" : "Add the visit", submit);
    const keepDraft = () =>
      thisDevice.set(this.#draftKey, JSON.stringify({ values: form.values, id, newest }));
    form.node.addEventListener("input", keepDraft);
    const cancel = id && h("button.button.quiet", { onclick: () => this.#clearForm() }, "Cancel");
    show(this.#entry, h("h2", null, id ? "Change the visit" : "Add a visit"), form.node, cancel);
    this.#form = form;
  }

  #clearForm() {
    thisDevice.set(this.#draftKey, "");
    this.#openForm(this.#data.blank);
  }

  async #save(form, id, newest) {
    const body = { fields: form.fields, id, newest };
    const refused = (general) => form.showProblems({ general });
    const reply = await this.#send("journal", body, form.node.lastChild, refused);
    if (reply?.problems) return form.showProblems(reply.problems);
    if (!reply) return;
    this.#draw(reply);
    this.#clearForm();
    this.#done.focus();
  }

  /** Posts, with `button` disabled meanwhile. Resolves to nothing if that fails. */
  async #send(path, body, button, refused) {
    if (button.disabled) return;
    show(this.#done); // or "The visit is added" would stand over one that is refused
    const label = button.textContent;
    Object.assign(button, { disabled: true, textContent: "Working it out…" });
    try {
      return await postSlowly(path, {}, body);
    } catch (error) {
      explain(error, refused);
    } finally {
      Object.assign(button, { disabled: false, textContent: label });
    }
  }

  #line(visit) {
    const { id, heading, details, note, result, expected, fields } = visit;
    const change = () => {
      this.#openForm(fields, id);
      this.#entry.scrollIntoView();
    };
    const named = `the visit of ${details[0]}`;
    const node = h(
      "li",
      null,
      h("p", null, h("b", null, heading), h("small", null, details.join(" · ")), note),
      h("p.amount", null, h("b", null, result.text), h("small", null, `expected ${expected.text}`)),
      h(
        "div.changing",
        null,
        tool("rename", `Change ${named}`, change),
        tool("delete", `Remove ${named}`, () => this.#askToRemove(node, visit)),
      ),
    );
    return node;
  }

  #askToRemove(node, visit) {
    const question = h("p", null, `Remove the visit of ${visit.details[0]}?`);
    const remove = async ({ currentTarget }) => {
      const refused = (message) => show(question, message);
      const reply = await this.#send("journal/remove", { id: visit.id }, currentTarget, refused);
      if (reply) this.#draw(reply);
    };
    const keep = tool("close", "Cancel", () => node.replaceWith(this.#line(visit)));
    show(node, question, h("button.button.danger", { onclick: remove }, "Remove"), keep);
    keep.focus();
  }

  #files() {
    const button = h("button.button", { onclick: () => chooser.click() }, "Import a spreadsheet");
    const onchange = () => this.#import(chooser, button);
    const chooser = h("input", { type: "file", hidden: true, onchange });
    const saving = (kind, words) =>
      h("button.button", { onclick: () => download("journal/file", { kind }) }, words);
    return h(
      "section.files",
      null,
      h(
        "div.choices",
        null,
        button,
        saving("csv", "Save as CSV"),
        saving("xlsx", "Save for Excel"),
      ),
      h("small", null, "An imported row with no table or bet takes those in the form."),
      this.#fileProblem,
      chooser,
    );
  }

  async #import(chooser, button) {
    const [file] = chooser.files;
    const refused = (message) => show(this.#fileProblem, message);
    chooser.value = "";
    if (!file) return;
    if (file.size > MAX_FILE_BYTES)
      return refused(`${file.name} is too large: the limit is 256 kB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const { table, bet = "" } = this.#form.values;
    const body = { name: file.name, content, defaults: { table, bet } };
    const reply = await this.#send("journal/import", body, button, refused);
    if (!reply) return;
    show(this.#fileProblem);
    this.#draw(reply);
    this.#done.focus();
  }
}
