// The builder's form. It is drawn once and then kept up, so that nothing typed is disturbed.

import { h, show } from "../dom.js";

export class BuilderForm {
  #fields = new Map();

  /** `changed(key, text)` hears of each change. */
  constructor(sections, changed) {
    const section = ({ title, fields, is_folded }) =>
      h(
        "details.panel",
        { open: !is_folded },
        h("summary", null, h("h2", null, title)),
        fields.map((field) => this.#field(field, changed)),
      );
    this.node = h("div.rule-form", null, sections.map(section));
    this.update(sections);
  }

  update(sections) {
    for (const { key, problem, matters } of sections.flatMap(({ fields }) => fields)) {
      const node = this.#fields.get(key);
      node.toggleAttribute("data-idle", !matters);
      node.querySelector(".problem").textContent = problem;
      node.querySelector("input, select").setAttribute("aria-invalid", Boolean(problem));
      if (problem) node.closest("details").open = true;
    }
  }

  #field(field, changed) {
    const { key, label, help, kind } = field;
    const node = h(`div.rule.is-${kind}`, { title: help });
    const described = { name: key, "aria-describedby": `problem-${key}` };
    const control = CONTROLS[kind](field, described, (text) => changed(key, text));
    const problem = h("p.problem", { id: `problem-${key}`, role: "alert" });
    const named =
      kind === "ticks"
        ? h("fieldset", null, h("legend", null, label), control)
        : h("label", null, h("span", null, label), control);
    this.#fields.set(key, node);
    return show(node, named, problem);
  }
}

const CONTROLS = {
  tick: ({ value }, described, tell) =>
    h("input", {
      ...described,
      type: "checkbox",
      checked: value === "true",
      onchange: ({ target }) => tell(String(target.checked)),
    }),
  choice: ({ value, choices }, described, tell) =>
    h(
      "select",
      { ...described, onchange: ({ target }) => tell(target.value) },
      choices.map(([each, words]) => h("option", { value: each, selected: each === value }, words)),
    ),
  text: ({ value }, described, tell) =>
    h("input", {
      ...described,
      value,
      maxlength: 40,
      inputmode: "decimal",
      autocomplete: "off",
      oninput: ({ target }) => tell(target.value),
    }),
  ticks({ value, choices }, described, tell) {
    const ticked = value.split(",");
    const tick = ([each, words]) =>
      h(
        "label",
        null,
        h("input", { ...described, type: "checkbox", value: each, checked: ticked.includes(each) }),
        words,
      );
    const onchange = () =>
      tell([...node.querySelectorAll(":checked")].map((it) => it.value).join());
    const node = h("div", { onchange }, choices.map(tick));
    return node;
  },
};
