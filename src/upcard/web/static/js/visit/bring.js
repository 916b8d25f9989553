// How much to bring: the planner's simplest question, for one table.

import { explain } from "../api.js";
import { h, say, show } from "../dom.js";
import { button, field, form, problem, select, showProblems } from "../forms.js";
import { link } from "../router.js";
import { thisDevice } from "../storage.js";
import { encoded } from "../study/parts.js";
import { Work, leadPanel } from "../study/planner-work.js";

const USUAL_HOURS = 4;
const USUAL_SIDE_DOLLARS = 5;
const TYPING_PAUSE_MS = 600;
const TO_BUILDER = "Open this table in the Builder"; // where its limits can be changed

const keyOf = ({ name }) => `bring ${name}`;
const lastTyped = (table) => JSON.parse(thisDevice.get(keyOf(table)) || "{}");

/** The bet that was planned for, which the journal starts from. */
export const plannedBet = (table) => ({ bet: lastTyped(table).bet || `${table.min_bet}` });

export function bringPanel(table) {
  const typed = {
    hours: USUAL_HOURS,
    side_dollars: USUAL_SIDE_DOLLARS,
    ...lastTyped(table),
    ...plannedBet(table),
  };
  const figure = (name, label, unit) =>
    field(label, h("input", { name, value: typed[name], inputmode: "decimal" }), unit);
  const sideBets = select({ name: "side" }, [["", "None"], ...table.side_bets], typed.side);
  const stake = figure("side_dollars", "On the side", "$");
  const fields = [figure("bet", "Your bet", "$"), figure("hours", "Hours of play")];
  if (table.side_bets.length) fields.push(field("Side bet", sideBets), stake);
  const question = form(
    ".panel",
    () => workOut(),
    h("h2", `How much should I bring to ${table.title}?`),
    h("div.fields", fields),
    h("button", { hidden: true }), // so that Enter submits
  );
  const answer = h("div.stack.brought");
  let work, pause;

  const values = () => Object.fromEntries(new FormData(question));
  const stop = () => {
    clearTimeout(pause);
    work?.stop();
  };
  const workOut = async () => {
    stop();
    const keys = encoded({ tables: table.name, ...values() });
    const mine = (work = new Work());
    try {
      const problems = await mine.start({ keys });
      if (mine.isStopped) return;
      show(answer, showProblems(question, problems ?? {}).map(problem));
      if (problems?.bet) answer.append(h("a", { href: link("builder", table.name) }, TO_BUILDER));
      if (problems) return;
      show(answer, mine.progressBar());
      const result = await mine.result();
      if (mine.isStopped) return;
      const more = h("a", { href: `${link("planner")}?${keys}` }, "See more in the planner");
      show(answer, result && leadPanel(result.lead, more));
      say(result?.lead.join(" "));
    } catch (error) {
      explain(error, (message) => show(answer, problem(message), button("Try again", workOut)));
    }
  };

  stake.hidden = !sideBets.value;
  question.addEventListener("input", () => {
    thisDevice.set(keyOf(table), JSON.stringify(values()));
    stake.hidden = !sideBets.value;
    answer.firstChild?.setAttribute("aria-busy", true);
    stop();
    pause = setTimeout(workOut, TYPING_PAUSE_MS);
  });
  return { node: h("div.stack", question, answer), start: workOut, stop };
}
