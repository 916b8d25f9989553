// The study pages. Each is fetched when it is first wanted.

import { useStyles } from "../dom.js";

const from =
  (module, name) =>
  async (...parts) => {
    const styles = ["study", `study-${name}`].map((sheet) => useStyles(`css/${sheet}.css`));
    const [found] = await Promise.all([import(module), ...styles]);
    return found[name](...parts);
  };

export const chart = from("./chart.js", "chart");
export const rules = from("./rules.js", "rules");
export const calculator = from("./calculator.js", "calculator");
export const sides = from("./sides.js", "sides");
export const builder = from("./builder.js", "builder");
export const planner = from("./planner.js", "planner");
