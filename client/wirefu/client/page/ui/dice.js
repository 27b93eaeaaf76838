// Dice. A hit is solid and ticked, a miss is hollow: colour only says which kind of die it is.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Dice} from "../wire/words.js" */

/** Which of a three by three grid's cells hold a spot. */
const SPOTS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {number} face
 * @param {{hit?: boolean, numeral?: boolean, order?: number}} [how] `order` staggers its landing
 */
export function die(face, { hit, numeral = face > 6 || face < 1, order = 0 } = {}) {
  const marks = numeral
    ? h("text", { x: 18, y: 19 }, face)
    : [...SPOTS[face]].map((cell) =>
        h("circle", { cx: 10 + (+cell % 3) * 8, cy: 10 + Math.floor(+cell / 3) * 8, r: 3.1 }),
      );
  return h(
    "span.die",
    { class: { hit: hit === true, miss: hit === false }, style: { "--order": order } },
    h("svg.face", { viewBox: "0 0 36 36" }, marks),
    hit && icon("check"),
  );
}

/** @param {Dice} show */
export function diceShow({ label, faces, hits = [], tone = "" }) {
  const numeral = faces.some((face) => face > 6);
  const words = faces.map((face, n) => (hits[n] ? `${face}, a hit` : face)).join("; ");
  const dice = faces.map((face, n) => die(face, { hit: hits[n], numeral, order: Math.min(n, 9) }));
  return h(
    "div.show",
    { "data-tone": tone },
    h("span.eyebrow", label),
    h("span.dice", { role: "img", "aria-label": words }, dice),
  );
}
