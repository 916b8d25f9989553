// "Going to a casino?": the steps in order, for one table, each with a way on to the next.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { linkButton } from "../forms.js";
import { bar, tabs } from "../frame.js";
import { journalPanels } from "../journal/page.js";
import { link } from "../router.js";
import { thisDevice } from "../storage.js";
import { rulesPanel } from "../study/rules.js";
import { drillPage } from "../trainer/drill.js";
import { bringPanel, plannedBet } from "./bring.js";
import { tablesPanel } from "./tables.js";

// A step with a `panel` is a sheet to read, and one with a `drill` takes the whole screen.
const STEPS = [
  { name: "table", tab: "Table", title: "The table that you will meet", panel: tablesPanel },
  { name: "bring", tab: "Money", title: "How much to bring", panel: bringPanel },
  { name: "rules", tab: "Rules", title: "The ten rules", panel: ({ name }) => rulesPanel(name) },
  { name: "drill", tab: "Drill", title: "Drill the rules", drill: "rules" },
  { name: "lesson", tab: "Lesson", title: "At a real table", drill: "casino" },
  {
    name: "journal",
    tab: "Journal",
    title: "Your journal",
    panel: (table) => journalPanels({ table: table.name, ...plannedBet(table) }),
  },
];

export async function casino(stepName, named) {
  const tables = await get("casino/tables");
  const wanted = named || thisDevice.get("casino");
  const table = tables.find(({ name }) => name === wanted) ?? tables[0];
  thisDevice.set("casino", table.name);

  const steps = STEPS.filter(({ drill }) => drill !== "rules" || table.has_short_chart);
  const step = steps.find(({ name }) => name === stepName) ?? steps[0];
  const place = steps.indexOf(step);
  const wayTo = (to) => to && { label: to.title, href: link("casino", to.name, table.name) };
  const onward = wayTo(steps[place + 1]);

  if (step.drill) {
    const { ticket, drills } = await post("train/open", { table: table.name });
    const drill = drills.find(({ name }) => name === step.drill);
    const back = { ...wayTo(steps.find(({ name }) => name === "rules")), label: "Back" };
    return drillPage(drill, table.name, ticket, { back, onward });
  }

  const pages = steps.map((to) => [to.tab, wayTo(to).href, to === step]);
  const next =
    onward && place > 0 && linkButton(`Next: ${onward.label}`, onward.href, "gold onward");
  const { node, start, stop } = await step.panel(table, tables);
  const main = h(
    "main.sheet.casino-visit",
    { "data-step": step.name },
    tabs("Steps", pages),
    node,
    next,
  );
  return { title: step.title, node: [bar("Going to a casino?"), main], start, stop };
}
