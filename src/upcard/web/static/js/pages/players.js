// Choosing, adding, renaming and deleting players.

import { explain, get, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { button, lineForm, problem } from "../forms.js";
import { closeDialog, dialog, tool } from "../frame.js";
import { choosePlayer, player } from "../player.js";
import { redraw } from "../router.js";

const TITLE = "Who is playing?";

/** In place of any page, for a device that has no player yet. */
export async function whoIsPlaying() {
  const why = player.name && h("p", `${player.name} is no longer among the players.`);
  const node = h("main.sheet.welcome", h("h1", TITLE), why, await playersForm(redraw));
  return { title: TITLE, node };
}

export async function playersDialog() {
  const form = await playersForm(closeDialog).catch((error) => explain(error, say));
  if (!form) return;
  await dialog(TITLE, form);
  redraw();
}

/** `done` is called once a player has been chosen. */
async function playersForm(done) {
  const list = h("ul.stack.players");
  const status = problem();

  async function change(path, body, then) {
    try {
      const reply = await post(path, {}, body);
      show(status);
      then(reply);
    } catch (error) {
      explain(error, (message) => show(status, message));
    }
  }

  function choose(profile) {
    choosePlayer(profile);
    done();
  }

  function draw(profiles) {
    const hadFocus = list.contains(document.activeElement);
    const rows = profiles.map((profile) => row(profile, () => draw(profiles)));
    show(list, rows);
    if (hadFocus) list.querySelector("button")?.focus();
  }

  function row({ id, name }, cancel) {
    const askForName = () => {
      const rename = (name) => change("profiles/rename", { id, name }, draw);
      const form = lineForm(`A new name for ${name}`, "Rename", { value: name }, rename);
      show(node, form, tool("close", "Cancel", cancel))
        .querySelector("input")
        .select();
    };
    const askToDelete = () => {
      const warning = h("p", `Delete ${name}, with all their cash and records?`);
      const yes = button("Delete", () => change("profiles/delete", { id }, draw), "danger");
      show(node, warning, yes, tool("close", "Cancel", cancel)).lastChild.focus();
    };
    const chooser = { "aria-pressed": `${id === player.id}`, onclick: () => choose({ id, name }) };
    const node = h(
      "li",
      h("button.button.name", chooser, name),
      tool("rename", `Rename ${name}`, askForName),
      tool("delete", `Delete ${name}`, askToDelete),
    );
    return node;
  }

  draw(await get("profiles"));
  const add = (name) => change("profiles", { name }, choose);
  return [
    h("p", "Each player has their own cash, history and settings."),
    list,
    lineForm("A new player's name", "Add", { placeholder: "New player" }, add),
    status,
  ];
}
