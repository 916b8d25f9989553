// Choosing who sits where: other players, the player's own spots, and their seat.

import { explain, get } from "../api.js";
import { h, show } from "../dom.js";
import { problem } from "../forms.js";
import { dialog } from "../frame.js";
import { controlFor, settingRow } from "../pages/settings.js";

/** `change({name: value})` makes a change at once, and rejects if it is refused. */
export async function seatsDialog(query, change) {
  const form = h("div.settings");
  const status = problem();
  const refused = (error) => explain(error, (message) => show(status, message));
  let changing = Promise.resolve();
  const draw = async () => {
    const rows = (await get("company", query)).map((it) => settingRow(it, controlFor(it)));
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    show(form, rows);
    if (focused) form.querySelector(`[name=${focused}]:checked`).focus();
  };
  // One choice may move the others, so the form is drawn again after each.
  form.onchange = ({ target: { name, value } }) => {
    show(status);
    const send = () => change({ [name]: value }).catch(refused);
    changing = changing.then(send).then(draw).catch(refused);
  };
  await draw().catch(refused);
  await dialog("Seats", form, status);
}
