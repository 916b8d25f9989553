// Choosing, adding, renaming and deleting players.

import { explain, get, post } from "../api.js";
import { h, say, show } from "../dom.js";
import { closeDialog, dialog, lineForm, tool } from "../frame.js";
import { choosePlayer, player } from "../player.js";
import { redraw } from "../router.js";

const TITLE = "Who is playing?";

/** In place of any page, for a device that has no player yet. */
export async function whoIsPlaying() {
  const why = player.name && h("p", null, `${player.name} is no longer among the players.`);
  const node = h("main.sheet.welcome", null, h("h1", null, TITLE), why, await playersForm(redraw));
  return { title: TITLE, node };
}

export async function playersDialog() {
  const form = await playersForm(closeDialog).catch((error) => explain(error, say));
  if (!form) return;
  await dialog(TITLE, form);
  redraw();
}

async function playersForm(done) {
  const list = h("ul.players");
  const status = h("p.problem", { role: "alert" });
  const attempt = (path, body, then) =>
    post(path, {}, body).then(
      (reply) => (show(status), then(reply)),
      (error) => explain(error, (message) => show(status, message)),
    );
  const choose = (chosen) => (choosePlayer(chosen), done());
  const draw = (profiles) => {
    const hadFocus = list.contains(document.activeElement);
    show(
      list,
      profiles.map((profile) => row(profile, profiles)),
    );
    if (hadFocus) list.querySelector("button")?.focus();
  };
  const row = ({ id, name }, profiles) => {
    const cancel = () => tool("close", "Cancel", () => draw(profiles));
    const rename = () => {
      const submit = (name) =>
        attempt("profiles/rename", { id, name }, draw);
      const form = lineForm(`A new name for ${name}`, "Rename", { value: name }, submit);
      show(node, form, cancel()).querySelector("input").select();
    };
    const remove = () => {
      const onclick = () => attempt("profiles/delete", { id }, draw);
      const warning = h("p", null, `Delete ${name}, with all their cash and records?`);
      show(node, warning, h("button.button.danger", { onclick }, "Delete"), cancel());
      node.lastChild.focus();
    };
    const chooser = { "aria-pressed": `${id === player.id}`, onclick: () => choose({ id, name }) };
    const node = h(
      "li",
      null,
      h("button.button.name", chooser, name),
      tool("rename", `Rename ${name}`, rename),
      tool("delete", `Delete ${name}`, remove),
    );
    return node;
  };
  draw(await get("profiles"));
  const label = "A new player's name";
  return [
    h("p", null, "Each player has their own cash, history and settings."),
    list,
    lineForm(label, "Add", { placeholder: "New player" }, (name) =>
      attempt("profiles", { name }, choose),
    ),
    status,
  ];
}
