// A side bet's pays and its return, and for a counter, its return at each count.

import { get, getSlowly } from "../api.js";
import { each, h, show } from "../dom.js";
import { chooser, problem, tableChooser } from "../forms.js";
import { go, inputs, keepInputs } from "../router.js";
import { bars, latest, studyPage, tables, working } from "./parts.js";

export async function sides(named) {
  const { listings, table } = await tables(named);
  const asked = inputs();
  const first = await get("study/side", { ...asked, table });
  asked.side = first.side;
  const [pays, byCount] = [h("div.stack"), h("div.stack", { "aria-live": "polite" })];

  const update = latest(
    async (isOutdated) => {
      show(byCount, asked.count && working("Working it out…"));
      show(pays, payTable(await get("study/side", { ...asked, table })));
      if (!asked.count) return;
      const found = await getSlowly("study/side-counts", { ...asked, table });
      if (isOutdated()) return;
      const graph = bars(found.bars, { fromMiddle: true });
      show(byCount, h("p.lead", found.trigger), graph, h("small", found.basis));
    },
    (message) => show(byCount, problem(message)),
  );
  const choice = (name, label, choices) =>
    chooser(label, name, choices, asked[name], (value) => {
      asked[name] = value;
      keepInputs(asked);
      update();
    });

  const counts = [["", "I do not count"], ...first.counts];
  const body = h(
    "div.side-bet",
    h("section.panel", choice("side", "Side bet", first.sides), show(pays, payTable(first))),
    h("section.panel", choice("count", "Your count", counts), byCount),
  );
  const head = tableChooser(listings, table, (name) => go("sides", name));
  return { ...studyPage("sides", "Side bets", table, head, body), start: update };
}

function payTable({ about, sentence, lines }) {
  const head = h("tr", each("th", ["Wins with", "Pays", "Chance"]));
  const rows = lines.map((line) => h("tr", each("td", line)));
  return [h("p.lead", sentence), h("p", about), h("table", head, rows)];
}
