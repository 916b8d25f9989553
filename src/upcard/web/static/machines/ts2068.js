// The Timex Sinclair 2068, a BASIC keyword on every letter, under a wood-cased television.

import { key, part, row, trim } from "./parts.js";

const COLOURS = ["BLUE", "RED", "MAGENTA", "GREEN", "CYAN", "YELLOW", "WHITE", "", "", "BLACK"];
const SYMBOLS = "!@#$%&'()_";
const LETTERS = [
  "Q|PLOT W|DRAW E|REM R|RUN T|RAND Y|RETURN U|IF I|INPUT O|POKE P|PRINT",
  "A|NEW S|SAVE D|DIM F|FOR G|GOTO H|GOSUB J|LOAD K|LIST L|LET",
  "Z|COPY X|CLEAR C|CONT V|CLS B|BORDER N|NEXT M|PAUSE",
];
// The two that the game's question names are a little worn, and are the ones that Tab stops at.
const WORN = "HS";

function letters(line) {
  return line.split(" ").map((words) => {
    const [face, under] = words.split("|");
    const isWorn = WORN.includes(face);
    const look = isWorn ? "vm-worn" : "";
    return key(face, { sends: face.toLowerCase(), under, look, quiet: !isWorn });
  });
}

function build(screen) {
  const digits = [..."1234567890"].map((face, place) =>
    key(face, { sends: face, above: [COLOURS[place]], under: SYMBOLS[place], quiet: true }),
  );
  const [top, home, bottom] = LETTERS.map(letters);
  const shift = (face, look = "") => key(face, { under: "SHIFT", look: `vm-word ${look}` });
  const interrupt = key("BREAK", { look: "vm-word" });
  const keys = part(
    "vm-keys",
    row(digits, "vm-digits"),
    row(top, "vm-top"),
    row([...home, key("ENTER", { sends: "enter", look: "vm-word vm-wide" })], "vm-home"),
    row([shift("CAPS"), ...bottom, shift("SYMBL", "vm-dark"), interrupt, shift("CAPS")]),
    row([key("", { sends: " ", name: "Space", quiet: true })], "vm-space"),
  );
  const badge = trim(
    "vm-badge",
    part("vm-maker", "TIMEX sinclair 2068"),
    part("vm-model", "PERSONAL COLOR COMPUTER"),
  );
  const knobs = ["vm-dial", "vm-dial", "vm-speaker", "vm-lamp"].map((look) => part(look));
  const controls = trim("vm-controls", ...knobs);
  return [
    part("vm-television", part("vm-front", part("vm-glass", screen), controls)),
    part("vm-computer", part("vm-deck", badge, keys), trim("vm-door", part("vm-stripes"))),
  ];
}

export const ts2068 = {
  title: "Timex Sinclair 2068 computer",
  pixels: [256, 192],
  needs: [314, 292],
  sideways: [470, 208],
  narrow: [268, 300],
  build,
};
