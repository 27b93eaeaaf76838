// This seat's controls: a shot's stunts with their chances, defences, and the director's set pieces.

import { briefLabel, controls, forecast, formOf, offerButton } from "../../forms/form.js";
import { followStory } from "../../table/reading.js";
import { h } from "../../ui/dom.js";
import { button, fold, problem } from "../../ui/widgets.js";
import { setPieces } from "./setpieces.js";
import { actions, chase } from "./view.js";

/** @import {Table} from "../../table/table.js" */
/** @import {Offer, PickMany} from "../../wire/words.js" */

/** @type {Record<string, string>} */
const ORDERS = { ask: "Ask", always: "Always", never: "Never" };

/** The fields that are not left to the generic controls. */
const OWN = ["targets", "text"];

/** @param {Table} table */
export function tray(table) {
  const { shots } = chase(table);
  const place = shots?.counter.find(({ who }) => who === shots.acting);
  if (table.offers("chase.react").length) return { title: "Defend?", open: true };
  if (table.offers("chase.hold").length) {
    return { title: `Shot ${place?.shot}: ${place?.name}`, open: true };
  }
  if (table.offers("chase.go").length) return { title: "Your move", open: true };
  return { title: table.me.role === "director" ? "Set pieces" : "While you wait" };
}

/** @param {Table} table */
export function moves(table) {
  if (!chase(table).road) return null;
  const mine = table.view.cast?.characters.filter(({ seat }) => seat === table.me.id) ?? [];
  const asked = table.offers("chase.react", { answer: "defend" });
  const onShot = table.offers("chase.hold").length > 0;
  return [
    table.offers("chase.go").map((offer) => go(table, offer)),
    asked.map((offer) => defence(table, offer)),
    onShot && shot(table),
    !onShot && !asked.length && mine.map(({ id }) => [ride(table, id), standingOrder(table, id)]),
    setPieces(table, !onShot && !asked.length),
  ];
}

/**
 * Sends an offer, with whatever is written in the composer as its description.
 * @param {Table} table
 * @param {Offer} offer
 */
async function sendWithWords(table, offer) {
  const text = table.drafts.story;
  const sent = table.send(offer, { text }, { draft: { style: "story", text } });
  if (table.busy(offer)) table.draft("story", "");
  followStory(table);
  if (await sent) table.clear(offer.key);
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function go(table, offer) {
  const hint = h("p.hint", "Anything that you write in the story box goes with it.");
  return formOf(table, offer, !offer.unavailable && hint, {
    send: () => sendWithWords(table, offer),
  });
}

/** @param {Table} table */
function shot(table) {
  const { offers, chosen } = actions(table);
  const choices = offers.map((offer) => {
    const input = h("input", {
      type: "radio",
      name: "chase-action",
      checked: offer === chosen,
      disabled: Boolean(offer.unavailable),
      onchange: () => table.remember({ action: offer.key }),
    });
    const label = h("b", offer.label.replace(/^Attack: /, ""));
    return h(
      "label.option",
      { key: offer.key },
      input,
      label,
      h("small", offer.unavailable ?? offer.cost),
    );
  });
  const barred = choices.filter((_, n) => offers[n].unavailable);
  const open = choices.filter((choice) => !barred.includes(choice));
  return [
    table.offers("chase.take_wheel").map((offer) => offerButton(table, offer)),
    chosen && h("fieldset", h("legend.spoken", "Action"), h("div.options.deeds", open)),
    chosen && actionForm(table, chosen),
    barred.length > 0 && fold("Not possible now", h("div.options.wordy", barred)),
    table.offers("chase.hold").map((offer) => offerButton(table, offer, { class: "small" })),
  ];
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function actionForm(table, offer) {
  const names = offer.fields.map((field) => field.name).filter((name) => !OWN.includes(name));
  const { label } = table.preview(offer);
  const desperate = table.values(offer).desperate;
  const body = [
    h("p.hint.gist", offer.hint, " Describe it in the story box, or aloud."),
    targets(table, offer),
    controls(table, offer, names),
    h("div", { class: { desperate } }, forecast(table, offer)),
  ];
  // The preview's label has the chance as the form now stands, so the offer's own is left off.
  const send = () => sendWithWords(table, offer);
  return formOf(table, { ...offer, cost: undefined }, body, { label: label || offer.label, send });
}

/**
 * Where one target is allowed, a tap replaces it. Where several are, each shows its place in line.
 * @param {Table} table
 * @param {Offer} offer
 */
function targets(table, offer) {
  const field = /** @type {PickMany | undefined} */ (
    offer.fields.find((f) => f.name === "targets")
  );
  if (!field) return null;
  /** @type {string[]} */
  const chosen = table.values(offer).targets;
  const options = field.choices.map(({ value, label, hint, unavailable }) => {
    const place = chosen.indexOf(value);
    const several = place < 0 ? [...chosen, value] : chosen.toSpliced(place, 1);
    const input = h("input", {
      type: field.most > 1 ? "checkbox" : "radio",
      name: offer.key,
      checked: place >= 0,
      disabled: Boolean(unavailable),
      onchange: () => table.set(offer, { targets: field.most > 1 ? several : [value] }),
    });
    const name = h("span", place >= 0 && chosen.length > 1 && `${place + 1}. `, label);
    return h("label.option", { key: value }, input, name, h("small", unavailable ?? hint));
  });
  // The list scrolls, so what is chosen may be out of sight in it.
  const names = chosen.map((value) => field.choices.find((each) => each.value === value)?.label);
  const legend = h("legend.label", field.label, h("small", ` ${names.join(", ")}`));
  return h("fieldset", legend, h("div.options.targets", options));
}

/**
 * @param {Table} table
 * @param {Offer} defend
 */
function defence(table, defend) {
  const { who } = defend.fixed;
  const answers = table.offers("chase.react", { who }).map((offer) => {
    const label = [h("b", briefLabel(offer)), h("small", offer.hint)];
    return offerButton(table, offer, { label, class: offer === defend ? "guard" : "" });
  });
  const attacker = table.character(chase(table).shots?.acting ?? "")?.name;
  return h(
    "div.defence",
    { key: who, role: "group", "aria-label": defend.label },
    h("p", h("b", attacker), " comes at ", h("b", table.character(who)?.name), "."),
    h("div.answers", answers),
    standingOrder(table, who),
  );
}

/**
 * Nothing, unless this seat plays the character.
 * @param {Table} table
 * @param {string} who
 */
export function standingOrder(table, who) {
  const [offer] = table.offers("chase.standing_order", { who });
  if (!offer) return null;
  const sheet = chase(table).sheets.find((each) => each.who === who);
  const buttons = Object.entries(ORDERS).map(([order, label]) => {
    const props = { key: order, class: "small", "aria-pressed": order === sheet?.order };
    return button(label, () => table.send(offer, { order }), props);
  });
  return h(
    "div.order",
    {
      key: `order ${who}`,
      role: "group",
      "aria-label": `Standing order for ${sheet?.name ?? "everyone"}`,
    },
    h("span.label", { title: offer.hint }, "Defend"),
    buttons,
    problem(table.error(offer)),
  );
}

/**
 * @param {Table} table
 * @param {string} who
 */
export function ride(table, who) {
  const how = { label: "Change ride", class: "small" };
  return table.offers("chase.ride", { who }).map((offer) => offerButton(table, offer, how));
}
