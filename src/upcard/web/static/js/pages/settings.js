// The profile's settings, drawn from the server's list of them.

import { explain, get, post } from "../api.js";
import { h, say } from "../dom.js";
import { dialog, sheet, tool } from "../frame.js";
import { redraw } from "../router.js";

let saving;

export const settings = async () => sheet("Settings", await settingsForm());

export const settingsTool = () => tool("settings", "Settings", () => settingsDialog());

async function settingsForm(only) {
  const shown = (await get("settings")).filter(({ name }) => !only || name === only);
  return h("div.settings", null, shown.map(setting));
}

/** Over a table or a drill, which is drawn afresh if a setting has changed. */
export async function settingsDialog(only) {
  const form = await settingsForm(only).catch((error) => explain(error, say));
  saving = null;
  if (form) await dialog("Settings", form);
  if (!saving) return;
  await saving;
  redraw();
}

function setting({ name, label, help, value, choices }) {
  const status = h("p.status", { role: "status" });
  const save = async (target) => {
    status.textContent = "";
    try {
      await post("settings", {}, { name, value: target.value });
      status.className = "status";
      status.textContent = choices.length ? "" : "Saved.";
    } catch (error) {
      status.className = "status problem";
      explain(error, (message) => (status.textContent = message));
    }
  };
  // One after another, so that the last choice is the one kept.
  const onchange = ({ target }) => (saving = Promise.resolve(saving).then(() => save(target)));
  const radio = (choice) =>
    h(
      "label",
      null,
      h("input.unseen", { type: "radio", name, value: choice, checked: choice === value }),
      choice,
    );
  const named = { "aria-label": label, "aria-describedby": `about-${name}` };
  const control = choices.length
    ? h("div.segments", { role: "radiogroup", ...named }, choices.map(radio))
    : h("input", {
        name,
        value,
        maxlength: 200,
        autocomplete: "off",
        spellcheck: "false",
        ...named,
      });
  const about = h("div", null, h("b", null, label), h("p", { id: `about-${name}` }, help));
  return h("div.setting", { onchange }, about, control, status);
}
