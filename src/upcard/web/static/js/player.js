// Whose tab this is. Each tab keeps its own player; a new tab starts with the last one chosen.

import { actAs, get, post } from "./api.js";
import { thisDevice, thisTab } from "./storage.js";
import { isLocal } from "./transport.js";

export const player = { id: null, name: "" };

function become({ id, name }) {
  Object.assign(player, { id, name });
  actAs(id);
  thisTab.set("profile", name);
}

export function choosePlayer(profile) {
  become(profile);
  thisDevice.set("profile", profile.name);
}

/** Whether this tab has a player. If not, the page must ask who it is. */
export async function knowPlayer() {
  const name = thisTab.get("profile") ?? thisDevice.get("profile");
  const isNew = !player.id && !name;
  const isThisTabs = (known) => (player.id ? known.id === player.id : known.name === name);
  const found = isNew ? await firstPlayer() : (await get("profiles")).find(isThisTabs);
  if (found) (isNew ? choosePlayer : become)(found);
  return Boolean(found);
}

async function firstPlayer() {
  if (!isLocal) return post("profiles/first");
  const [only, ...others] = await get("profiles"); // the site's saves are this device's alone
  return others.length ? null : only;
}
