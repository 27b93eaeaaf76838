// Playing cards, as the story shows them and as choices.

import { h } from "./dom.js";

/** @import {Cards} from "../wire/words.js" */

/** @type {Record<string, [string, string]>} */
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };

/** @param {string} code a rank and a suit (`10C`), or `JKR` or `JKB` */
export function card(code) {
  const joker = code.startsWith("JK");
  const red = /[DHR]$/.test(code);
  const [sign, suit] = SUITS[code.slice(-1)] ?? ["★", ""];
  const rank = joker ? "JK" : code.slice(0, -1);
  const name = joker ? `${red ? "red" : "black"} joker` : `${rank} of ${suit}`;
  const props = { class: { red }, role: "img", "aria-label": name };
  return h("span.playing-card", props, h("b", rank), `${sign}\ufe0e`);
}

/** @param {Cards} show */
export function cardsShow({ label, cards, tone = "" }) {
  const row = h("span.row", cards.map(card));
  return h("div.show", { "data-tone": tone }, h("span.eyebrow", label), row);
}
