// The builder's form. It is drawn once and then kept up, so that nothing typed is disturbed.

import { h } from "../dom.js";
import { roomForProblem, select, showProblems } from "../forms.js";

export class BuilderForm {
  #fields = new Map();

  /** `changed(key, text)` hears of each change. */
  constructor(sections, changed) {
    const section = ({ title, fields, is_folded }) =>
      h(
        "details.panel",
        { open: !is_folded },
        h("summary", h("h2", title)),
        fields.map((field) => this.#field(field, changed)),
      );
    this.node = h("div.stack.rule-form", sections.map(section));
    this.update(sections);
  }

  update(sections) {
    const fields = sections.flatMap(({ fields }) => fields);
    for (const { key, matters } of fields) {
      this.#fields.get(key).toggleAttribute("data-idle", !matters);
    }
    showProblems(this.node, Object.fromEntries(fields.map(({ key, problem }) => [key, problem])));
  }

  #field(field, changed) {
    const { key, label, help, kind } = field;
    const control = CONTROLS[kind](field, (text) => changed(key, text));
    const named =
      kind === "ticks"
        ? h("fieldset", h("legend", label), control)
        : h("label", h("span", label), control);
    const problem = roomForProblem(...named.querySelectorAll("[name]"));
    this.#fields.set(key, h("div.table-key", { title: help }, named, problem));
    return this.#fields.get(key);
  }
}

// The control for each kind of field. It calls `tell` with the field's new text.
const CONTROLS = {
  tick({ key, value }, tell) {
    const onchange = ({ target }) => tell(String(target.checked));
    return h("input", { name: key, type: "checkbox", checked: value === "true", onchange });
  },
  choice({ key, value, choices }, tell) {
    return select({ name: key, onchange: ({ target }) => tell(target.value) }, choices, value);
  },
  text({ key, value }, tell) {
    const figure = { maxlength: 40, inputmode: "decimal", autocomplete: "off" };
    return h("input", { name: key, value, ...figure, oninput: ({ target }) => tell(target.value) });
  },
  ticks({ key, value: ticked, choices }, tell) {
    const tick = ([value, words]) => {
      const checked = ticked.split(",").includes(value);
      return h("label", h("input", { name: key, type: "checkbox", value, checked }), words);
    };
    const onchange = ({ currentTarget }) =>
      tell([...currentTarget.querySelectorAll(":checked")].map(({ value }) => value).join());
    return h("div", { onchange }, choices.map(tick));
  },
};
