// Which offer the composer's text is for. Story and talk each keep a draft, and the box never
// changes from one to the other by itself.

import { briefLabel } from "../forms/form.js";
import { button } from "../ui/widgets.js";
import { undrawn } from "./panel.js";

/** @import {Offer, Text} from "../wire/words.js" */
/** @import {Table} from "./table.js" */

/**
 * The field that makes an offer the composer's, if it has one.
 * @param {Offer} offer
 */
export function composes(offer) {
  const prose = offer.fields.find((f) => f.type === "text" && ["story", "talk"].includes(f.style));
  return /** @type {Text | undefined} */ (prose);
}

/** @param {Table} table */
function modesOf(table) {
  return undrawn(table, "move", "talk").filter(composes);
}

/**
 * There is no offer while this seat can only write ahead.
 * @param {Table} table
 * @returns {{style: string, offer?: Offer}}
 */
export function currentMode(table) {
  const style = table.me.role === "spectator" ? "talk" : (table.pocket.get("style") ?? "story");
  return { style, offer: offerFor(table, style) };
}

/**
 * @param {Table} table
 * @param {string} style
 */
function offerFor(table, style) {
  const fitting = modesOf(table).filter((offer) => composes(offer)?.style === style);
  const { key, due } = table.pocket.get("mode") ?? {};
  const chosen = fitting.find((offer) => offer.key === key);
  // A choice gives way to something that has become due since, but not in mid-sentence.
  if (chosen && (due === occasion(table) || table.drafts[style])) return chosen;
  const owed = fitting.filter((offer) => offer.due);
  const fallback = table.me.role === "director" && !table.owed.length ? undefined : owed[0];
  return (
    owed.find((offer) => offer === chosen) ??
    fallback ??
    chosen ??
    // Until something is owed, typing should add to the story and start no move.
    fitting.find((o) => o.group === "talk") ??
    fitting.find((o) => !o.due) ??
    fitting[0]
  );
}

/**
 * Stay with an offer until something else becomes due.
 * @param {Table} table
 * @param {Offer | undefined} offer
 */
export function keepMode(table, offer) {
  table.pocket.set("mode", { key: offer?.key, due: occasion(table) });
}

/** @param {Table} table */
function occasion(table) {
  const due = modesOf(table).filter((offer) => offer.due);
  return [table.owed.length > 0, ...due.map(({ key }) => key)].join();
}

/** @param {Table} table */
export function modeButtons(table) {
  const [modes, current] = [modesOf(table), currentMode(table)];
  /** @type {(label: string, style: string, offer?: Offer) => import("../ui/dom.js").Tree} */
  const mode = (label, style, offer) => {
    const choose = () => {
      table.pocket.set("style", style);
      keepMode(table, offer);
      table.redraw();
      document.getElementById("composer")?.focus();
    };
    const pressed = offer === current.offer && style === current.style;
    const beckons = table.myMove && offer?.due && !current.offer?.due;
    const props = { key: offer?.key, class: { mode: true, beckons }, "aria-pressed": pressed };
    return button(label, choose, props);
  };
  const stories = modes.filter((offer) => composes(offer)?.style === "story");
  // With a single character to speak for, "Narrate" says as much as "Narrate: Mei".
  const named = (/** @type {Offer} */ offer) =>
    table.me.role !== "director" && table.offers(offer.command).length === 1
      ? briefLabel(offer)
      : offer.label;
  return [
    !stories.length && table.me.role !== "spectator" && mode("Story", "story"),
    stories.map((offer) => mode(named(offer), "story", offer)),
    modes.filter((offer) => !stories.includes(offer)).map((o) => mode(o.label, "talk", o)),
  ];
}
