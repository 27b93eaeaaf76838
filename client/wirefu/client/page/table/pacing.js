// A roll arrives as many lines at once, which would push its dice off a phone unseen. So the story
// waits after each line that shows dice or cards, for long enough to see them land. Whatever
// would give away what dice have done waits with it. Cards lie on the cloth at once.

import { notice } from "./attention.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Line} from "../wire/words.js" */
/** @import {Table} from "./table.js" */

const BEAT_MS = 1100;
const LONGEST_MS = 5000;

/** @type {Line[]} Those that have happened and are not shown yet, oldest first. */
const held = [];
let [timer, deadline, rolling] = [0, 0, false];
/** @type {WeakMap<(table: Table) => Child, Child>} */
const lastDrawn = new WeakMap();

/** The first line that the story must not show yet. */
export function heldFrom() {
  return held[0]?.id ?? Infinity;
}

export function diceInTheAir() {
  return rolling;
}

/**
 * Draw a view, or leave it as it was while dice are in the air.
 * @param {Table} table
 * @param {(table: Table) => Child} view
 */
export function onceLanded(table, view) {
  if (!rolling || !lastDrawn.has(view)) lastDrawn.set(view, view(table));
  return lastDrawn.get(view);
}

/**
 * @param {Table} table
 * @param {Line[]} lines that have just happened
 */
export function pace(table, lines) {
  held.push(...lines);
  if (!timer) deadline = performance.now() + LONGEST_MS;
  // Nobody should wait to see their own words.
  const hurried = lines.some((line) => line.seat === table.seen.seat && !line.shows);
  if (!timer || hurried) release(table, hurried && Boolean(timer));
}

/**
 * @param {Table} table
 * @param {boolean} all
 */
function release(table, all) {
  clearTimeout(timer);
  const still = all || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const beats = still ? [] : held.filter((line) => line.shows);
  const beat = Math.min(BEAT_MS, (deadline - performance.now()) / beats.length);
  const pause = beats.length > 0 && beat > 0;
  rolling = pause && beats.some(decides);
  notice(table, held.splice(0, pause ? held.indexOf(beats[0]) + 1 : held.length));
  timer = pause ? setTimeout(() => release(table, false), beat) : 0;
  table.redraw();
}

/**
 * Plain dice, which anyone may roll at any time, decide nothing.
 * @param {Line} line
 */
function decides({ kind, shows = [] }) {
  return kind !== "dice" && shows.some((show) => show.type === "dice");
}
