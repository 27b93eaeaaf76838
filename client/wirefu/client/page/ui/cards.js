// Playing cards, as the story shows them and as choices. They are drawn on a 100 by 140 grid, with
// shapes of their own, since fonts differ in their suit signs and some turn them into emoji.

import { h } from "./dom.js";

/** @import {Cards} from "../wire/words.js" */

/** @type {Record<string, {name: string, shape: string}>} */
const SUITS = {
  S: {
    name: "spades",
    shape: "M0-10C3-5 9-2 9 3c0 5-6 6-8 2 0 3 1 4 3 5h-8c2-1 3-2 3-5-2 4-8 3-8-2 0-5 6-8 9-13z",
  },
  H: { name: "hearts", shape: "M0 10C-3 5-9 1-9-4c0-7 8-7 9-1 1-6 9-6 9 1 0 5-6 9-9 14z" },
  D: { name: "diamonds", shape: "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10z" },
  C: {
    name: "clubs",
    shape: "M-3-2a4.6 4.6 0 1 1 6 0A4.6 4.6 0 1 1 1 4q0 4 3 6h-8q3-2 3-6A4.6 4.6 0 1 1-3-2z",
  },
};
const STAR = "M0-10 2.5-3 9.5-3 4 1.5 6 8.5 0 4.5-6 8.5-4 1.5-9.5-3-2.5-3z";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/**
 * For each number, the heights of the pips down both sides, and of those down the middle.
 * @type {Record<string, [number[], number[]]>}
 */
const PIPS = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[26, 55, 85, 114], [70]],
  10: [
    [26, 55, 85, 114],
    [41, 99],
  ],
};

/** @type {Record<string, string>} */
const HATS = {
  K: "M39 37 37 23l7 6 6-9 6 9 7-6-2 14z",
  Q: "M39 38q-5-9 3-9 1-8 8-8t8 8q8 0 3 9-11-5-22 0z",
  J: "M37 38q1-12 14-12l15-6-5 10q2 3 2 8z",
};

const UPSIDE_DOWN = "rotate(180 50 70)";

/**
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(shape, x, y, size) {
  return h("path", { d: shape, transform: `translate(${x} ${y}) scale(${y > 70 ? -size : size})` });
}

/**
 * The same figure from either end.
 * @param {() => import("./dom.js").Child} half
 */
function mirrored(half) {
  return [h("g", half()), h("g", { transform: UPSIDE_DOWN }, half())];
}

/**
 * @param {string} rank
 * @param {string} shape
 */
function court(rank, shape) {
  const figure = () => [
    h("path", { d: "M28 70V61q4-8 15-9h14q11 1 15 9v9z" }),
    h("path.gilt", { d: "M41 52l9 12 9-12 4 1-13 17-13-17z" }),
    h("ellipse.skin", { cx: 50, cy: 44, rx: 9, ry: 10 }),
    h("path.gilt", { d: HATS[rank] }),
    h("path.stroke", { d: `M44 43h4m4 0h4${rank === "K" ? "M44 51q6-6 12 0" : "M48 49h4"}` }),
  ];
  const frame = h("rect.frame", { x: 28, y: 16, width: 44, height: 108, rx: 3 });
  return [
    frame,
    mirrored(figure),
    h("circle.skin", { cx: 50, cy: 70, r: 8 }),
    pip(shape, 50, 70, 0.6),
  ];
}

function jester() {
  return [
    h("path", { d: "M34 70Q32 56 20 60q8-18 23-4 0-16 7-22 7 6 7 22 15-14 23 4-12-4-14 10z" }),
    [
      [20, 63],
      [50, 32],
      [80, 63],
    ].map(([cx, cy]) => h("circle.gilt", { cx, cy, r: 4 })),
    h("path", { d: "M30 104l8-16h24l8 16-12-5-8 11-8-11z" }),
    h("path.skin", { d: "M35 70h30v8a15 15 0 0 1-30 0z" }),
    h("path.stroke", { d: "M41 77q3-3 5 0m8 0q3-3 5 0M43 83q7 8 14 0" }),
  ];
}

/**
 * @param {string} rank
 * @param {string} shape
 */
function middle(rank, shape) {
  if (rank === "A") return pip(shape, 50, 70, 2.4);
  if (rank in HATS) return court(rank, shape);
  if (!(rank in PIPS)) return jester();
  const [sides, centre] = PIPS[rank];
  const size = Number(rank) < 7 ? 1.15 : 0.95;
  return [
    sides.map((y) => [pip(shape, 37, y, size), pip(shape, 63, y, size)]),
    centre.map((y) => pip(shape, 50, y, size)),
  ];
}

/** @param {string} code a rank and a suit (`10C`), or `JKR` or `JKB` */
function isRed(code) {
  return /[DHR]$/.test(code);
}

/** @param {string} code */
function cardName(code) {
  const [rank, suit] = [code.slice(0, -1), SUITS[code.slice(-1)]];
  return suit ? `${RANKS[rank] ?? rank} of ${suit.name}` : `${isRed(code) ? "red" : "black"} joker`;
}

/** @param {string} code */
export function card(code) {
  const [rank, shape] = [code.slice(0, -1), SUITS[code.slice(-1)]?.shape];
  const narrow = rank === "10" && { textLength: 24, lengthAdjust: "spacingAndGlyphs" };
  const corner = () =>
    shape
      ? [h("text", { x: 15, y: 27, ...narrow }, rank), pip(shape, 15, 38, 0.58)]
      : pip(STAR, 17, 19, 1.1);
  const face = h(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    mirrored(corner),
    middle(rank, shape),
  );
  const props = { key: code, class: { red: isRed(code) }, role: "img" };
  return h("span.playing-card", { ...props, "aria-label": cardName(code) }, face);
}

/**
 * Some cards face down, overlapping.
 * @param {number} count
 * @param {string} label all that they say, in words
 */
export function backs(count, label) {
  const cards = Array.from({ length: count }, () => h("span.playing-card.back"));
  return count > 0 && h("span.backs", { role: "img", "aria-label": label }, cards);
}

/** @param {string} suit `S`, `H`, `D` or `C` */
export function suitSign(suit) {
  const { name, shape } = SUITS[suit];
  const props = { viewBox: "-11 -11 22 22", role: "img", "aria-label": name };
  return h("svg.suit", { ...props, class: { red: isRed(suit) } }, h("path", { d: shape }));
}

/** @param {Cards} show */
export function cardsShow({ label, cards, tone = "" }) {
  const row = h("span.cards", cards.map(card));
  return h("div.show", { "data-tone": tone }, h("span.eyebrow", label), row);
}
