// The TI-83: five graph keys under the screen, the arrows, the number pad, ENTER and ON.

import { key, part, row, trim } from "./parts.js";

// Each key is its face, then its yellow and green meanings.
const GRAPH_KEYS = "Y=|STAT PLOT  WINDOW|TBLSET  ZOOM|FORMAT  TRACE|CALC  GRAPH|TABLE";
const BESIDE_ARROWS = ["2nd  MODE|QUIT  DEL|INS", "ALPHA|A-LOCK  X,T,θ,n|LINK  STAT|LIST"];
const ROWS = [
  "MATH|TEST|A  MATRX|ANGLE|B  PRGM|DRAW|C  VARS|DISTR  CLEAR",
  "LOG|10ˣ|N  7|u|O  8|v|P  9|w|Q  ×|[|R",
  "LN|eˣ|S  4|L4|T  5|L5|U  6|L6|V  −|]|W",
  "STO→|RCL|X  1|L1|Y  2|L2|Z  3|L3|θ  +|MEM|”",
  "ON|OFF  0|CATALOG  .|i|:  (−)|ANS|?  ENTER|ENTRY|SOLVE",
];
const ARROWS = { up: "▲", left: "◀", right: "▶", down: "▼" };
const SPECIAL = {
  "2nd": { look: "vm-yellow" },
  ALPHA: { look: "vm-green" },
  DEL: { sends: "backspace", name: "Delete" },
  CLEAR: { sends: "c" },
  ON: { sends: "on" },
  ENTER: { sends: "enter", look: "vm-blue" },
  ".": { sends: ".", name: "Point", look: "vm-grey" },
  "(−)": { look: "vm-grey" },
  ...Object.fromEntries([..."×−+"].map((sign) => [sign, { look: "vm-blue vm-sign" }])),
  ...Object.fromEntries([..."0123456789"].map((sends) => [sends, { sends, look: "vm-grey" }])),
};

function keysOf(line) {
  return line.split("  ").map((words) => {
    const [face, ...above] = words.split("|");
    return key(face, { above, ...SPECIAL[face] });
  });
}

function build(screen) {
  const graphKeys = GRAPH_KEYS.split("  ").map((words, place) => {
    const [face, yellow] = words.split("|");
    const sends = `F${place + 1}`;
    return key(face, { sends, name: sends, above: [yellow, sends], look: "vm-blue" });
  });
  const arrows = Object.entries(ARROWS).map(([sends, face]) =>
    key(face, { sends, name: sends, look: `vm-blue vm-arrow-${sends}`, quiet: true }),
  );
  const badge = trim("vm-badge", part("vm-maker", "♠ Upcard"), part("vm-number", "TI-83"));
  const cluster = part(
    "vm-cluster",
    ...BESIDE_ARROWS.map((line) => row(keysOf(line))),
    part("vm-arrows", ...arrows),
  );
  return [
    part("vm-bezel", badge, part("vm-glass", screen)),
    part("vm-keys", row(graphKeys, "vm-menu"), cluster, ...ROWS.map((line) => row(keysOf(line)))),
  ];
}

export const ti83 = {
  title: "TI-83 calculator",
  pixels: [96, 64],
  needs: [112, 176],
  sideways: [205, 104],
  hasSoftKeys: true,
  build,
};
