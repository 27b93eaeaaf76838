// Chances, as percentages and as bar charts.

import { h } from "./dom.js";

/** @import {Chart} from "../wire/words.js" */

/**
 * A share from 0 to 1, which rounding never makes look certain or impossible.
 * @param {number} share
 */
export function percent(share) {
  if (share > 1e-9 && share < 0.01 - 1e-9) return "<1%";
  return share > 0.99 + 1e-9 && share < 1 - 1e-9 ? ">99%" : `${Math.round(share * 100)}%`;
}

/**
 * Shares in whole hundredths that keep their sum: the largest remainders are rounded up.
 * One that would become 0 or 1 is left as it was, for `percent` to word.
 * @param {number[]} shares
 */
function apportioned(shares) {
  const points = shares.map((share) => Math.floor(share * 100));
  const remainders = shares.map((share, n) => share * 100 - points[n]);
  const spare = Math.round(remainders.reduce((sum, each) => sum + each, 0));
  const largest = [...shares.keys()].sort((a, b) => remainders[b] - remainders[a]);
  for (const n of largest.slice(0, spare)) points[n] += 1;
  return points.map((whole, n) => (whole % 100 ? whole / 100 : shares[n]));
}

/** @param {Chart} chart */
export function chart({ title, bars }) {
  const shown = apportioned(bars.map(([, share]) => share));
  const rows = bars.map(([label, share], n) =>
    h(
      "li",
      h("span", label),
      h("span.meter", { "aria-hidden": true }, h("i", { style: { "--share": share } })),
      h("b", percent(shown[n])),
    ),
  );
  return h("figure.chart", h("figcaption.eyebrow", title), h("ul", rows));
}
