// The player's settings, drawn from the API's list of them. A change that is not saved says so,
// and keeps the form open until it is mended or undone.

import { Lost, explain, get, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { button, segments } from "../forms.js";
import { guardedDialog, sheet, tool } from "../frame.js";
import { redraw } from "../router.js";
import { savesPanel } from "../transport.js";

const NOT_SENT = "Not saved yet: the connection is lost.";

export async function settings() {
  const form = new SettingsForm(await get("settings"));
  const page = sheet("Settings", form.node, savesPanel());
  return { ...page, mayLeave: () => form.isSaved(), outlastsCuts: true };
}

export const settingsTool = () => tool("settings", "Settings", () => settingsDialog());

/** Over a table or a drill, which is drawn afresh if a setting has changed. */
export async function settingsDialog(only) {
  const listed = await get("settings").catch((error) => explain(error, say));
  if (!listed) return;
  const form = new SettingsForm(listed.filter(({ name }) => !only || name === only));
  await guardedDialog("Settings", form.node, () => form.isSaved());
  if (form.hasChanged) redraw();
}

class SettingsForm {
  hasChanged = false;
  #saving = Promise.resolve();
  #savers = [];
  #followers = new Map(); // by name, as a change to one setting may reset another

  constructor(listed) {
    const rows = (settings) => settings.map((setting) => this.#row(setting));
    const tucked = listed.length > 1 ? listed.filter((it) => it.is_tucked_away) : [];
    this.node = h(
      "div.settings",
      rows(listed.filter((setting) => !tucked.includes(setting))),
      tucked.length > 0 && h("details", h("summary", "More for card counters"), rows(tucked)),
    );
    const retry = () =>
      this.node.isConnected ? this.#saveAll() : removeEventListener("reconnected", retry);
    addEventListener("reconnected", retry);
  }

  /** Saves what is still being typed. Where that fails, the keyboard goes to the setting. */
  async isSaved() {
    await this.#saveAll();
    const unsaved = this.node.querySelector("[aria-invalid=true]");
    unsaved?.closest("details")?.setAttribute("open", "");
    unsaved?.closest(".setting").scrollIntoView({ block: "center" });
    (unsaved?.querySelector(":checked") ?? unsaved)?.focus({ preventScroll: true });
    return !unsaved;
  }

  #saveAll() {
    for (const save of this.#savers) save();
    return this.#saving;
  }

  #row(setting) {
    const { name, value, choices } = setting;
    let saved = value;
    const status = h("p.status", { role: "status" });
    const control = controlFor(setting);
    const report = (problem) => {
      control.setAttribute("aria-invalid", Boolean(problem));
      status.classList.toggle("problem", Boolean(problem));
      show(status, problem && [problem, button("Undo", undo, "quiet")]);
    };
    const undo = () => {
      if (!choices.length) control.value = saved;
      for (const radio of control.querySelectorAll("input")) radio.checked = radio.value === saved;
      report("");
    };
    const send = async () => {
      const wanted = (control.querySelector(":checked") ?? control).value ?? saved;
      if (wanted === saved) return status.matches(".problem") && report("");
      try {
        const now = await post("settings", {}, { name, value: wanted });
        [saved, this.hasChanged] = [wanted, true];
        for (const other of now) if (other.name !== name) this.#followers.get(other.name)?.(other);
        report("");
        if (!choices.length) show(status, "Saved.");
      } catch (error) {
        if (error instanceof Lost) report(NOT_SENT);
        else explain(error, (message) => report(`Not saved. ${message}`));
      }
    };
    this.#followers.set(name, ({ value: now }) => {
      if (now !== saved && !choices.length) control.value = saved = now;
    });
    // One after another, so that the last choice is the one kept.
    const save = () => (this.#saving = this.#saving.then(send));
    this.#savers.push(save);
    control.addEventListener("change", save);
    return settingRow(setting, control, status);
  }
}

export function settingRow({ name, label, help }, ...controls) {
  const about = h("div", h("b", label), h("p", { id: `about-${name}` }, help));
  return h("div.setting", about, controls);
}

export function controlFor({ name, label, value, choices }) {
  const named = { "aria-label": label, "aria-describedby": `about-${name}` };
  if (!choices.length) {
    const plain = { maxlength: 200, autocomplete: "off", spellcheck: "false" };
    return h("input", { name, value, ...plain, ...named });
  }
  const worded = choices.map((choice) => [choice, choice]);
  return segments(named, name, worded, value);
}
