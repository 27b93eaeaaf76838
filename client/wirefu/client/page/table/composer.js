// One text box for every offer that takes story or talk, with the offer's other fields around it.

import { overflow } from "../forms/fields.js";
import { compactPick, controls, offerButton } from "../forms/form.js";
import { unanswered, valuesOf } from "../forms/values.js";
import { h, instead } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { iconButton, problem, stepper } from "../ui/widgets.js";
import { composes, currentMode, keepMode, modeButtons } from "./modes.js";
import { undrawn } from "./panel.js";
import { followStory } from "./reading.js";
import { writingBox } from "./writing.js";

/** @import {Count, Field, Offer, Text} from "../wire/words.js" */
/** @import {Outlook} from "./previews.js" */
/** @import {Table} from "./table.js" */

/** @param {Table} table */
export function composer(table) {
  const { style, offer } = currentMode(table);
  const field = offer && composes(offer);
  const text = table.drafts[style];
  const outlook = offer && field ? table.preview(offer, { [field.name]: text }) : {};

  const write = (/** @type {string} */ words) => {
    if (offer && !text) keepMode(table, offer);
    table.draft(style, words);
  };
  const blank = !text.trim();
  const off =
    !offer || Boolean(offer.unavailable) || (blank && (!field?.optional || table.busy(offer)));
  const send = () => void (off || post(table, offer, style));
  const aloud = blank && field?.optional;
  const label = aloud ? "Told aloud" : (!blank && outlook.label) || "Send";
  // Tapping a button must not take the focus, or a phone's keyboard would drop between posts.
  const onmousedown = (/** @type {any} */ event) =>
    event.target.closest("button") && event.preventDefault();
  return h(
    "form.composer",
    {
      "aria-label": "Composer",
      "data-style": style,
      "data-command": offer?.command,
      onsubmit: instead(send),
      onmousedown,
    },
    h("div.modes", modeButtons(table), asides(table)),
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
 * The talk offers that take no text, such as plain dice.
 * @param {Table} table
 */
function asides(table) {
  const offers = undrawn(table, "talk").filter((offer) => !composes(offer));
  return offers.map((offer) => {
    const pictured = { label: icon("dice"), "aria-label": offer.label, title: offer.label };
    const look = offer.command === "roll_dice" && pictured;
    return offerButton(table, offer, { class: "quiet small aside", ...look });
  });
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
  const shown = needed.map((field) =>
    field.type === "pick" && !field.choices.some((choice) => choice.card)
      ? compactPick(table, offer, field)
      : controls(table, offer, [field.name]),
  );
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
