// In Settings: where the games are kept, and backing them up.

import { h, show } from "../js/dom.js";
import { showNotice } from "./notices.js";
import { onceOffline, worksOffline } from "./offline.js";
import { python } from "./python.js";

const MAX_BYTES = 500_000_000;

const textOf = ({ bytes }) => new TextDecoder().decode(bytes);

export function savesPanel() {
  const status = h("div.restoring", { role: "alert" });
  const onchange = () => askToRestore(chooser, status);
  const chooser = h("input", { type: "file", hidden: true, onchange });
  const copies = h("ul.copies");
  const kept = h("p", null, "They are kept in this browser. Clearing its data deletes them.");
  listCopies(copies);
  warnUnlessPersisted(kept);
  return h(
    "section.saves",
    null,
    h("h2", null, "Saved games"),
    kept,
    h("p", null, "A backup holds every player, and also opens in the installed game."),
    h(
      "div.actions",
      null,
      h("button.button", { onclick: () => python.download("saves/backup") }, "Download a backup"),
      h("button.button", { onclick: () => chooser.click() }, "Restore a backup"),
      chooser,
    ),
    status,
    copies,
    h("p", null, offlineStatus(), " ", h("a", { href: "licences.txt" }, "Licences")),
  );
}

/** For when the saved games will not open. */
export function offerSavesPanel() {
  const open = async () => (await import("../js/frame.js")).dialog("Backups", savesPanel());
  showNotice("The saved games cannot be opened.", { "Restore…": open });
}

function offlineStatus() {
  const words = () => (worksOffline() ? "Ready to work offline." : "Not ready to work offline yet.");
  const status = h("span", { role: "status" }, words());
  onceOffline(() => show(status, words()));
  return status;
}

const problem = (text) => h("p.problem", null, text);

function askToRestore(chooser, status) {
  const [file] = chooser.files;
  chooser.value = "";
  if (!file) return;
  if (file.size > MAX_BYTES) {
    return show(status, problem(`${file.name} is too large: the limit here is 500 MB.`));
  }
  const question =
    `Replace every player's games here with those in ${file.name}? ` +
    "A copy of the games here will be kept.";
  show(
    status,
    h("p", null, question),
    h(
      "div.actions",
      null,
      h("button.button.danger", { onclick: () => restore(file, status) }, "Replace"),
      h("button.button", { onclick: () => show(status) }, "Cancel"),
    ),
  ).scrollIntoView({ block: "nearest" });
}

async function restore(file, status) {
  show(status, h("p", null, `Restoring ${file.name}…`));
  const body = new Uint8Array(await file.arrayBuffer());
  const reply = await python.ask("POST", "saves/restore", { name: file.name }, body);
  if (reply.status !== 200) return show(status, problem(textOf(reply)));
  const { closeDialog, dialog } = await import("../js/frame.js");
  const replaced = (name) => h("p", null, `Your ${name} was replaced by the backup's.`);
  await dialog(
    "Restored",
    h("p", null, `The games in ${file.name} are back. What they replaced is listed in Settings.`),
    JSON.parse(textOf(reply)).replaced_files.map(replaced),
    h("button.button.gold", { onclick: () => closeDialog() }, "Go to the lobby"),
  );
  history.replaceState(null, "", "#/");
  location.reload();
}

async function listCopies(list) {
  const reply = await python.ask("GET", "saves/copies");
  const item = (name) => {
    const onclick = () => python.download("saves/copy", { name });
    return h("li", null, h("button.button.quiet", { onclick }, `Download ${name}`));
  };
  const names = reply.status === 200 ? JSON.parse(textOf(reply)) : [];
  const heading = h("li", null, "What a restore or an update replaced:");
  if (names.length) show(list, heading, names.map(item));
}

async function warnUnlessPersisted(note) {
  const isPersisted = await navigator.storage?.persisted?.().catch(() => false);
  if (!isPersisted) note.append(" It may also clear them when it is short of room.");
}
