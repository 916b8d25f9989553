// The journal of visits to real casinos.

import { download, explain, get, postSlowly } from "../api.js";
import { each, h, say, show } from "../dom.js";
import { button, problem } from "../forms.js";
import { sheet, tool } from "../frame.js";
import { player } from "../player.js";
import { Plot, dollars, ticks } from "../plots.js";
import { thisDevice } from "../storage.js";
import { VisitForm } from "./form.js";

const MAX_FILE_BYTES = 256 * 1024;
const ABOUT =
  "After a real visit, add it here, to see how it went beside what was to be expected. No play money is counted.";

export async function journal(table) {
  const { node } = await journalPanels(table ? { table } : {});
  return sheet("Casino journal", node);
}

/** `planned` has what the form starts from, where that is not the last visit's. */
export async function journalPanels(planned) {
  return new JournalPage(await get("journal"), planned);
}

class JournalPage {
  #data;
  #form;
  #done = h("p.done", { tabindex: -1 });
  #soFar = h("section.panel.stack.so-far");
  #entry = h("section.panel.stack.entry");
  #list = h("section.panel.visits");
  #fileProblem = problem();
  #draftKey = `visit ${player.id}`;

  constructor(data, planned) {
    const results = h("div.stack.record", this.#done, this.#soFar, this.#list);
    this.node = h("div.stack.journal", results, this.#entry, this.#files());
    this.#draw(data);
    const draft = JSON.parse(thisDevice.get(this.#draftKey) || "null");
    if (draft) this.#openForm(draft.values, draft.id, draft.newest);
    else this.#openForm({ ...data.blank, ...planned });
  }

  #draw(data) {
    this.#data = data;
    const hasVisits = data.visits.length > 0;
    // On a phone the plot pushes the form out of sight.
    const toForm = button("Add another visit", () => this.#entry.scrollIntoView(), "to-form");
    const standing = hasVisits && [each("p", data.summary), toForm, journalPlot(data.points)];
    show(this.#soFar, standing || h("p", ABOUT));
    const lines = data.visits.map((visit) => this.#line(visit));
    show(this.#list, h("h2", "Visits"), h("ul", lines)).hidden = !hasVisits;
    show(this.#done, data.done);
    say(data.done);
  }

  /**
   * For a new visit, or with an `id` for changing one. What is typed outlasts a reload. So does
   * the `newest` visit at the first try, by which the game knows a visit that is sent again.
   */
  #openForm(values, id = null, newest = null) {
    const submit = () => {
      newest ??= this.#data.newest;
      keepDraft();
      this.#save(form, id, newest);
    };
    const form = new VisitForm(this.#data, values, id ? "Save" : "Add the visit", submit);
    const keepDraft = () =>
      thisDevice.set(this.#draftKey, JSON.stringify({ values: form.values, id, newest }));
    form.node.addEventListener("input", keepDraft);
    const cancel = id && button("Cancel", () => this.#clearForm(), "quiet");
    show(this.#entry, h("h2", id ? "Change the visit" : "Add a visit"), form.node, cancel);
    this.#form = form;
  }

  #clearForm() {
    thisDevice.set(this.#draftKey, "");
    this.#openForm(this.#data.blank);
  }

  async #save(form, id, newest) {
    const body = { fields: form.fields, id, newest };
    const refused = (message) => form.showProblems({ message });
    const reply = await this.#send("journal", body, form.button, refused);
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
    show(button, h("span.waiting", "Working it out…")).disabled = true;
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
      h("p", h("b", heading), h("small", details.join(" · ")), note),
      h("p.amount", h("b", result.text), h("small", `expected ${expected.text}`)),
      h(
        "div.changing",
        tool("rename", `Change ${named}`, change),
        tool("delete", `Remove ${named}`, () => this.#askToRemove(node, visit)),
      ),
    );
    return node;
  }

  #askToRemove(node, visit) {
    const question = h("p", `Remove the visit of ${visit.details[0]}?`);
    const remove = async ({ currentTarget }) => {
      const refused = (message) => show(question, message);
      const reply = await this.#send("journal/remove", { id: visit.id }, currentTarget, refused);
      if (reply) this.#draw(reply);
    };
    const keep = tool("close", "Cancel", () => node.replaceWith(this.#line(visit)));
    show(node, question, button("Remove", remove, "danger"), keep);
    keep.focus();
  }

  #files() {
    const importing = button("Import a spreadsheet", () => chooser.click());
    const onchange = () => this.#import(chooser, importing);
    const chooser = h("input", { type: "file", hidden: true, onchange });
    const saving = (kind, label) => button(label, () => download("journal/file", { kind }));
    return h(
      "section.stack.files",
      h("div.choices", importing, saving("csv", "Save as CSV"), saving("xlsx", "Save for Excel")),
      h("small", "An imported row with no table or bet takes those in the form."),
      this.#fileProblem,
      chooser,
    );
  }

  async #import(chooser, button) {
    const [file] = chooser.files;
    const refused = (message) => {
      show(this.#fileProblem, message);
      this.#fileProblem.scrollIntoView({ block: "nearest" });
    };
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

/** The running result against the expected one. `points` are [hours, result, expected, sd]. */
function journalPlot(points) {
  const hours = points.map(([at]) => at);
  const results = points.map(([, result]) => result);
  const [low, expected, high] = [-2, 0, 2].map((deviations) =>
    points.map(([, , mean, sd]) => mean + deviations * sd),
  );
  const plot = new Plot(0, hours.at(-1), [results, low, high].flat());
  return plot.draw({
    label: `Your running result ends at ${dollars(results.at(-1))}.`,
    shapes: [
      plot.band("most", hours, low, high),
      plot.line("mean", hours, expected),
      plot.line("trace", hours, results),
    ],
    levelInWords: (level) => dollars(level, "exceptZero"),
    marks: ticks(0, hours.at(-1), 4)
      .filter((at) => at <= hours.at(-1))
      .map((at) => [at, at ? `${at.toLocaleString("en-US")} h` : "Start"]),
    key: [
      ["trace", "Your result"],
      ["mean", "Expected"],
      ["most", "Luck's range, 19 times in 20"],
    ],
  });
}
