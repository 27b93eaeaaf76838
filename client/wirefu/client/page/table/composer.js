// One text box for every offer that takes story or talk. Each of the two keeps its own draft,
// and the box never changes from one to the other by itself.

import { dropDown } from "../forms/choices.js";
import { overflow } from "../forms/fields.js";
import { controls, offerButton } from "../forms/form.js";
import { unanswered, valuesOf } from "../forms/values.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, iconButton, problem, stepper } from "../ui/widgets.js";
import { undrawn } from "./panel.js";
import { followStory } from "./reading.js";
import { writingBox } from "./writing.js";

/** @import {Count, Field, Offer, Text} from "../wire/words.js" */
/** @import {Outlook} from "./previews.js" */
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
export function composer(table) {
  const all = undrawn(table, "move", "talk");
  const modes = all.filter(composes);
  const style = table.me.role === "spectator" ? "talk" : (table.pocket.get("style") ?? "story");
  const offer = chosenMode(table, modes, style);
  const field = offer && composes(offer);
  const text = table.drafts[style];
  const outlook = offer && field ? table.preview(offer, { [field.name]: text }) : {};

  const write = (/** @type {string} */ words) => {
    if (offer && !text) table.pocket.set("mode", { key: offer.key, due: occasion(table, modes) });
    table.draft(style, words);
  };
  const blank = !text.trim();
  const off =
    !offer || Boolean(offer.unavailable) || (blank && (!field?.optional || table.busy(offer)));
  const send = () => void (off || post(table, offer, style));
  const aloud = blank && field?.optional;
  const label = aloud ? "Told aloud" : (!blank && outlook.label) || "Send";
  const asides = all.filter((each) => each.group === "talk" && !composes(each));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send();
  };
  // Tapping a button must not take the focus, or a phone's keyboard would drop between posts.
  const onmousedown = (/** @type {any} */ event) =>
    event.target.closest("button") && event.preventDefault();
  return h(
    "form.composer",
    {
      "aria-label": "Composer",
      "data-style": style,
      "data-command": offer?.command,
      onsubmit,
      onmousedown,
    },
    h(
      "div.modes",
      modeButtons(table, modes, offer, style),
      asides.map((each) => {
        const plain = each.command === "roll_dice" && {
          label: icon("dice"),
          "aria-label": each.label,
          title: each.label,
        };
        return offerButton(table, each, { class: "quiet small aside", ...plain });
      }),
    ),
    offer && extras(table, offer),
    writingBox({
      field,
      text,
      outlook,
      write,
      send,
      enter: () => table.remember({ trayOpen: false }),
    }),
    h(
      "div.composer-notes",
      offer?.hint && !table.pocket.get("taught")?.[offer.command] && h("p.hint.lesson", offer.hint),
      field && overflow(field, text),
      offer?.unavailable && h("p.hint", offer.unavailable),
      !blank && outlook.text?.map((row) => h("p.hint", row)),
      offer && problem(table.error(offer)),
    ),
    h(
      "div.send-row",
      offer && tools(table, offer, blank ? undefined : outlook),
      h("button.button.send", { class: { primary: !aloud }, "aria-disabled": off }, label),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Offer[]} modes
 * @param {string} style
 */
function chosenMode(table, modes, style) {
  const fitting = modes.filter((offer) => composes(offer)?.style === style);
  const { key, due } = table.pocket.get("mode") ?? {};
  const chosen = fitting.find((offer) => offer.key === key);
  // A choice gives way to something that has become due since, but not in mid-sentence.
  if (chosen && (due === occasion(table, modes) || table.drafts[style])) return chosen;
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
 * @param {Table} table
 * @param {Offer[]} modes
 */
function occasion(table, modes) {
  return [
    table.owed.length > 0,
    ...modes.filter((offer) => offer.due).map(({ key }) => key),
  ].join();
}

/**
 * @param {Table} table
 * @param {Offer[]} modes
 * @param {Offer | undefined} current
 * @param {string} style
 */
function modeButtons(table, modes, current, style) {
  /** @type {(label: string, kind: string, offer?: Offer) => import("../ui/dom.js").Tree} */
  const mode = (label, kind, offer) => {
    const choose = () => {
      table.pocket.set("style", kind);
      table.pocket.set("mode", { key: offer?.key, due: occasion(table, modes) });
      table.redraw();
      document.getElementById("composer")?.focus();
    };
    const pressed = offer === current && kind === style;
    return button(label, choose, { key: offer?.key, class: "mode", "aria-pressed": pressed });
  };
  const stories = modes.filter((offer) => composes(offer)?.style === "story");
  // With a single character to speak for, "Narrate" says as much as "Narrate: Mei".
  const brief = (/** @type {Offer} */ offer) =>
    table.me.role !== "director" && table.offers(offer.command).length === 1
      ? offer.label.split(": ")[0]
      : offer.label;
  return [
    !stories.length && table.me.role !== "spectator" && mode("Story", "story"),
    stories.map((offer) => mode(brief(offer), "story", offer)),
    modes.filter((offer) => !stories.includes(offer)).map((o) => mode(o.label, "talk", o)),
  ];
}

/**
 * A number that the server works out unless it is given, which − and + overrule.
 * @param {Field} field
 * @returns {field is Count}
 */
function overrules(field) {
  return field.type === "number" && field.default === undefined;
}

/**
 * The fields besides the text: those that need an answer, and the rest.
 * @param {Offer} offer
 */
function sorted(offer) {
  const others = offer.fields.filter((field) => field !== composes(offer) && !overrules(field));
  const needed = others.filter((f) =>
    f.type === "pick" ? !f.optional : unanswered([f], valuesOf([f])),
  );
  return { needed, optional: others.filter((field) => !needed.includes(field)) };
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function extras(table, offer) {
  const { needed, optional } = sorted(offer);
  const shown = needed.map((field) => {
    if (field.type !== "pick" || field.choices.some((choice) => choice.card))
      return controls(table, offer, [field.name]);
    const list = dropDown(field, table.values(offer)[field.name], (v) =>
      table.set(offer, { [field.name]: v }),
    );
    return h("div.field.beside", { key: field.name }, h("span.label", field.label), list);
  });
  const more = table.local.composerOptions
    ? controls(
        table,
        offer,
        optional.map((f) => f.name),
      )
    : [];
  return shown.length + more.length > 0 && h("div.extras", shown, more);
}

/**
 * @param {Table} table
 * @param {Offer} offer
 * @param {Outlook | undefined} outlook none while nothing is written
 */
function tools(table, offer, outlook) {
  const values = table.values(offer);
  const { optional } = sorted(offer);
  const open = Boolean(table.local.composerOptions);
  const usual = valuesOf(optional);
  const changed = optional.some(
    ({ name }) => JSON.stringify(values[name]) !== JSON.stringify(usual[name]),
  );
  const toggle = () => table.remember({ composerOptions: !open });
  const counts = offer.fields.filter(overrules).map((field) => {
    const value = values[field.name] ?? outlook?.figures?.[field.name] ?? field.low;
    return stepper(field.label, { ...field, value }, (to) =>
      table.set(offer, { [field.name]: to }),
    );
  });
  const look = `quiet square ${changed ? "changed" : ""}`;
  return [
    optional.length > 0 &&
      iconButton("tune", "More options", toggle, { "aria-expanded": open, class: look }),
    outlook && counts.length ? counts : table.panel.tools?.(table, offer),
  ];
}

/**
 * @param {Table} table
 * @param {Offer} offer
 * @param {string} style
 */
function post(table, offer, style) {
  const text = table.drafts[style];
  const given = { [/** @type {Text} */ (composes(offer)).name]: text };
  const values = table.values(offer, given);
  void table.send(offer, given, { draft: { style, text } });
  if (unanswered(offer.fields, values)) return;
  table.clear(offer.key);
  // A whisper keeps its listener, but a filibuster or an overruled count was for this post only.
  const kept = sorted(offer).needed.filter((field) => field.type === "pick");
  table.set(offer, Object.fromEntries(kept.map(({ name }) => [name, values[name]])));
  table.draft(style, "");
  table.pocket.put("taught", offer.command, true);
  table.remember({ composerOptions: false });
  followStory(table);
}
