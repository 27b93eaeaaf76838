// Wushu: pools and Chi, threats as stacks of chips, and the split between Yin and Yang.

import { board, glance } from "./board.js";
import { moves, tally, tray } from "./roll.js";
import { wushu } from "./view.js";

/** @type {import("../../table/panel.js").Panel} */
export default {
  draws: ["wushu.ready", "wushu.unready", "wushu.tally", "wushu.concede"],
  board,
  stage: glance,
  moves,
  tray,
  tools: tally,
  flagged: (table) => wushu(table).board?.flagged ?? [],
  out: (table) => wushu(table).board?.fighters.flatMap(({ who, out }) => (out ? [who] : [])) ?? [],
};
