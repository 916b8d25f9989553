// The HP-48SX: six white menu keys, and an orange and a blue meaning over nearly every other.

import { key, part, row, trim } from "./parts.js";

// Each key is its face, then its orange and blue meanings.
const ROWS = [
  "MTH|PRINT  PRG|I/O  CST|MODES  VAR|MEMORY  ▲|LIBRARY  NXT|PREV",
  "′|UP|HOME  STO|DEF|RCL  EVAL|→Q|→NUM  ◀|GRAPH  ▼|REVIEW  ▶|SWAP",
  "SIN|ASIN|∂  COS|ACOS|∫  TAN|ATAN|Σ  √x|x²|ˣ√y  yˣ|10ˣ|LOG  1/x|eˣ|LN",
  "ENTER|EQUATION|MATRIX  +/−|EDIT|VISIT  EEX|2D|3D  DEL|PURGE  ←|DROP|CLR",
  "α|USR|ENTRY  7|SOLVE  8|PLOT  9|ALGEBRA  ÷|( )|#",
  "↰  4|TIME  5|STAT  6|UNITS  ×|[ ]|_",
  "↱  1|RAD|POLAR  2|STACK|ARG  3|CMD|MENU  −|« »|“ ”",
  "ON|CONT|OFF  0|=|→  •|,|↵  SPC|π|∡  +|{ }|: :",
];
const LETTERS = ["GHIJKL", "MNOPQR", "STUVWX", " YZ"];
const FIRST_NUMBER_ROW = 4;
const SPECIAL = {
  ENTER: { sends: "enter", look: "vm-wide" },
  "▲": { sends: "up", name: "Up", quiet: true },
  "▼": { sends: "down", name: "Down", quiet: true },
  "◀": { sends: "left", name: "Left", quiet: true },
  "▶": { sends: "right", name: "Right", quiet: true },
  "+": { sends: "+", name: "Plus", quiet: true },
  "−": { sends: "-", name: "Minus", quiet: true },
  "↰": { look: "vm-orange" },
  "↱": { look: "vm-blue" },
};

function build(screen) {
  const menu = [..."ABCDEF"].map((beside, place) => {
    const sends = `F${place + 1}`;
    return key("", { sends, name: sends, beside, look: "vm-white" });
  });
  const rows = ROWS.map((line, down) => {
    const keys = line.split("  ").map((words, across) => {
      const [face, ...above] = words.split("|");
      return key(face, { above, beside: LETTERS[down]?.[across], ...SPECIAL[face] });
    });
    return row(keys, down < FIRST_NUMBER_ROW ? "" : "vm-numbers");
  });
  const badge = trim(
    "vm-badge",
    part("vm-maker", part("vm-logo", "♠"), "UPCARD"),
    part("vm-model", part("vm-number", "48SX"), "SCIENTIFIC EXPANDABLE"),
  );
  return [
    part("vm-bezel", badge, part("vm-glass", screen)),
    part("vm-keys", row(menu, "vm-menu"), ...rows),
  ];
}

export const hp48 = {
  title: "HP-48 calculator",
  pixels: [131, 64],
  needs: [151, 184],
  sideways: [246, 110],
  hasSoftKeys: true,
  idle: " ", // the keys that are for show still count as "any key"
  build,
};
