// How much to bring: the planner's simplest question, for one table.

import { explain } from "../api.js";
import { h, say, show } from "../dom.js";
import { field } from "../frame.js";
import { link } from "../router.js";
import { thisDevice } from "../storage.js";
import { encoded, problem } from "../study/parts.js";
import { Work } from "../study/planner-work.js";

const USUAL_HOURS = 4;
const USUAL_SIDE_DOLLARS = 5;
const TYPING_PAUSE_MS = 600;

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
  const option = ([value, title]) => h("option", { value, selected: value === typed.side }, title);
  const sideBets = h("select", { name: "side" }, [["", "None"], ...table.side_bets].map(option));
  const stake = figure("side_dollars", "On the side", "$");
  const fields = [figure("bet", "Your bet", "$"), figure("hours", "Hours of play")];
  if (table.side_bets.length) fields.push(field("Side bet", sideBets), stake);
  const form = h(
    "form.panel",
    { autocomplete: "off", novalidate: true },
    h("h2", null, `How much should I bring to ${table.title}?`),
    h("div.fields", null, fields),
    h("button", { hidden: true }), // so that Enter submits
  );
  const answer = h("div.brought");
  let work, pause;

  const values = () => Object.fromEntries(new FormData(form));
  const stop = () => {
    clearTimeout(pause);
    work?.stop();
  };
  const showProblems = ({ ...problems }) => {
    for (const control of form.querySelectorAll("input")) {
      form.querySelector(`#problem-${control.name}`).textContent = problems[control.name] ?? "";
      control.setAttribute("aria-invalid", control.name in problems);
      delete problems[control.name];
    }
    show(answer, Object.values(problems).map(problem));
  };
  const workOut = async () => {
    stop();
    const keys = encoded({ tables: table.name, ...values() });
    const mine = (work = new Work());
    try {
      const problems = await mine.start({ keys });
      if (mine.isStopped) return;
      showProblems(problems ?? {});
      if (problems) return;
      show(answer, mine.progressBar());
      const result = await mine.result();
      if (mine.isStopped) return;
      show(answer, result && answerPanel(result.lead, keys));
      say(result?.lead.join(" "));
    } catch (error) {
      explain(error, (message) => show(answer, problem(message)));
    }
  };

  stake.hidden = !sideBets.value;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    workOut();
  });
  form.addEventListener("input", () => {
    thisDevice.set(keyOf(table), JSON.stringify(values()));
    stake.hidden = !sideBets.value;
    answer.firstChild?.setAttribute("aria-busy", true);
    stop();
    pause = setTimeout(workOut, TYPING_PAUSE_MS);
  });
  return { node: h("div", null, form, answer), start: workOut, stop };
}

const answerPanel = ([first, ...rest], keys) =>
  h(
    "section.panel.lead",
    null,
    h("p.upshot", null, first),
    rest.map((sentence) => h("p", null, sentence)),
    h("a", { href: `${link("planner")}?${keys}` }, "See more in the planner"),
  );
