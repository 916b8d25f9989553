// Asking, once, for a backup or the home screen: Safari clears a site that goes unused for a week.

import { thisDevice } from "../js/storage.js";
import { hideNotice, showNotice } from "./notices.js";
import { isInLobby } from "./offline.js";
import { python } from "./python.js";

const WORTH_KEEPING = 100; // points: about forty rounds, or one thing that was typed in
const PLAY = /^(bet|play|press|train\/answer)$/;
const TYPED_IN = /^(study\/table|study\/adopt|journal)/;
const ASKED = "asked for a backup";
const MESSAGE =
  "This browser may clear your games if you stay away. Keep a backup, " +
  "or add Upcard to your home screen and restore the backup there.";

const isOnHomeScreen = () => matchMedia("(display-mode: standalone)").matches;
const points = () => Number(thisDevice.get("worth keeping") ?? 0);

/** Call it after each request that changed the saved games. */
export function noteChange(path) {
  if (points() >= WORTH_KEEPING) return;
  if (PLAY.test(path)) thisDevice.set("worth keeping", points() + 1);
  if (TYPED_IN.test(path)) thisDevice.set("worth keeping", WORTH_KEEPING);
}

/** It waits for the lobby, where it covers no controls. */
export function remindIfDue() {
  if (!isInLobby() || isOnHomeScreen() || points() < WORTH_KEEPING || thisDevice.get(ASKED)) return;
  thisDevice.set(ASKED, true);
  showNotice(MESSAGE, {
    "Download a backup": () => (hideNotice(), python.download("saves/backup")),
    Close: hideNotice,
  });
  addEventListener("hashchange", hideNotice, { once: true });
}
