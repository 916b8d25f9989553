// Whose tab this is. Each tab keeps its own player; a new tab starts with the last one chosen.
// A player is remembered by id, because a name can pass to somebody else.

import { actAs, get, post } from "./api.js";
import { thisDevice, thisTab } from "./storage.js";
import { isLocal } from "./transport.js";

export const player = { id: null, name: "" };

function become({ id, name }) {
  Object.assign(player, { id, name });
  actAs(id);
  thisTab.set("player", id);
}

export function choosePlayer(profile) {
  become(profile);
  thisDevice.set("player", profile.id);
}

/** Whether this tab has a player. If not, the page must ask who it is. */
export async function knowPlayer() {
  const id = player.id ?? Number(thisTab.get("player") ?? thisDevice.get("player"));
  // A device that last played with format 2 knows only a name, which gives way to an id here.
  const name = thisDevice.get("profile");
  const isRemembered = (known) => (id ? known.id === id : known.name === name);
  const remembered = (id || name) && (await get("profiles")).find(isRemembered);
  if (remembered) {
    (id ? become : choosePlayer)(remembered);
    return true;
  }
  // A player who is gone is never swapped for another unasked, in a tab that was playing as them.
  const mayTakeFirst = isLocal ? !player.id : !id;
  const first = mayTakeFirst && (await firstPlayer());
  if (first) choosePlayer(first);
  return Boolean(first);
}

async function firstPlayer() {
  if (!isLocal) return post("profiles/first");
  const [only, ...others] = await get("profiles"); // the site's saves are this device's alone
  return others.length ? null : only;
}
