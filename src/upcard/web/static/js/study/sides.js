// A side bet's pays and its return, and for a counter, its return at each count.

import { get, getSlowly } from "../api.js";
import { h, show } from "../dom.js";
import { tableChooser } from "../frame.js";
import { go, inputs, keepInputs } from "../router.js";
import { bars, latest, problem, studyPage, tables, working } from "./parts.js";

export async function sides(named) {
  const { listings, table } = await tables(named);
  const asked = inputs();
  const first = await get("study/side", { ...asked, table });
  asked.side = first.side;
  const [pays, byCount] = [h("div"), h("div", { "aria-live": "polite" })];

  const update = latest(
    async (isOutdated) => {
      show(byCount, asked.count && working("Working it out…"));
      show(pays, payTable(await get("study/side", { ...asked, table })));
      if (!asked.count) return;
      const found = await getSlowly("study/side-counts", { ...asked, table });
      if (isOutdated()) return;
      const graph = bars(found.bars, { fromMiddle: true });
      show(byCount, h("p.lead", null, found.trigger), graph, h("small", null, found.basis));
    },
    (message) => show(byCount, problem(message)),
  );
  const select = (name, label, choices) => {
    const onchange = ({ target }) => {
      keepInputs(Object.assign(asked, { [name]: target.value }));
      update();
    };
    const option = ([value, words]) =>
      h("option", { value, selected: value === asked[name] }, words);
    return h("label.chooser", null, label, h("select", { name, onchange }, choices.map(option)));
  };

  const counts = [["", "I do not count"], ...first.counts];
  const body = h(
    "div.side-bet",
    null,
    h("section.panel", null, select("side", "Side bet", first.sides), show(pays, payTable(first))),
    h("section.panel", null, select("count", "Your count", counts), byCount),
  );
  const chooser = tableChooser(listings, table, (name) => go("sides", name));
  return { ...studyPage("sides", "Side bets", table, chooser, body), start: update };
}

function payTable({ about, sentence, lines }) {
  const row = (tag, texts) =>
    h(
      "tr",
      null,
      texts.map((text) => h(tag, null, text)),
    );
  const rows = [row("th", ["Wins with", "Pays", "Chance"]), lines.map((line) => row("td", line))];
  return [h("p.lead", null, sentence), h("p", null, about), h("table", null, rows)];
}
