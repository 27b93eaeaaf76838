// The frame of every page that is not a table: a film poster, with a card on it.

import { h } from "./dom.js";
import { logo } from "./widgets.js";

/** @import {Child} from "./dom.js" */

/** A red sun behind rooftops, and someone in mid-air. */
export function skyline() {
  return h(
    "div.skyline",
    { "aria-hidden": true },
    h("i.sun"),
    h("i.far"),
    h("i.near"),
    h("i.flier"),
  );
}

/**
 * @param {string} kicker the small line above the title
 * @param {string} title
 * @param {...Child} children
 */
export function poster(kicker, title, ...children) {
  return h(
    "main.poster",
    h("div.poster-art", skyline(), logo()),
    h("div.poster-card", h("header", h("p.eyebrow", kicker), h("h1.display", title)), children),
  );
}
