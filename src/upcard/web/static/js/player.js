// Whose tab this is. Each tab keeps its own player; a new tab starts with the last one chosen.

import { actAs, get, post } from "./api.js";

export const player = { id: null, name: "" };

export function choosePlayer({ id, name }) {
  Object.assign(player, { id, name });
  actAs(id);
  for (const storage of [sessionStorage, localStorage]) storage.setItem("profile", name);
}

/** Whether this tab has a player. If not, the page must ask who it is. */
export async function knowPlayer() {
  const name = sessionStorage.getItem("profile") ?? localStorage.getItem("profile");
  const isThisTabs = (known) => (player.id ? known.id === player.id : known.name === name);
  const found = name ? (await get("profiles")).find(isThisTabs) : await post("profiles/first");
  if (!found) return false;
  if (!name) choosePlayer(found);
  actAs(Object.assign(player, found).id);
  sessionStorage.setItem("profile", found.name);
  return true;
}
