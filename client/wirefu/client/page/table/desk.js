// The director's desk: the common powers in the open, and every other a fold away.

import { offerButton } from "../forms/form.js";
import { h } from "../ui/dom.js";
import { fold, iconButton, section } from "../ui/widgets.js";
import { undrawn } from "./panel.js";
import { botButton } from "./people.js";

/** @import {Offer} from "../wire/words.js" */
/** @import {Table} from "./table.js" */

/** @param {Table} table */
export function deskOffers(table) {
  return undrawn(table, "scene", "adjust", "prepare", "table");
}

/** @param {Table} table */
export function desk(table) {
  const common = undrawn(table, "scene");
  const [next, ...ways] = common.filter((offer) => offer.command === "force");
  const rest = [
    ...common.filter((offer) => offer.command !== "force"),
    ...table.offers("set_figures"),
  ];
  const items = (/** @type {Offer[]} */ offers) =>
    offers
      .filter((o) => !rest.includes(o))
      .map((offer) => offerButton(table, offer, { class: "item" }));
  const group = (/** @type {Offer["group"]} */ name) => items(undrawn(table, name));
  const settings = table.view.desk?.settings?.map((row) => h("p.hint", row));
  return [
    section(
      "Director's desk",
      next && offerButton(table, next, { class: "clapper" }),
      h(
        "div.powers",
        rest.map((offer) => offerButton(table, offer, { class: "small" })),
        standIns(table),
      ),
    ),
    h(
      "div",
      ways.length > 0 && fold("Force another way", items(ways)),
      fold("Correct and recast", group("adjust")),
      fold("Behind the screen", [prepared(table), notes(table), group("prepare")]),
      fold("Seats and settings", [settings, group("table")]),
    ),
  ];
}

/**
 * A bot is one tap away for the opposition, and for a hero whose player is away.
 * @param {Table} table
 */
function standIns(table) {
  const { cast, presence } = table.view;
  const playing = cast?.characters.filter((each) => each.in_scene) ?? [];
  const foes = playing.filter((each) => !each.hero);
  const absent = playing.filter(
    ({ hero, seat }) =>
      hero && seat && (table.seat(seat)?.role === "bot" || presence?.here.includes(seat) === false),
  );
  const side = foes.length > 2 ? ["opposition"] : foes.map((each) => each.id);
  return [...side, ...absent.map((each) => each.id)].map((who) => botButton(table, who));
}

/** @param {Table} table */
function prepared(table) {
  const plans = table.view.desk?.prepared?.filter((plan) => plan.game === table.view.table.game);
  return plans?.map(({ id, title, pieces }) =>
    h(
      "div.card",
      { key: id },
      h("b", title),
      pieces.map((piece) => h("p.hint", piece)),
    ),
  );
}

/** @param {Table} table */
function notes(table) {
  const [drop] = table.offers("drop_note");
  return table.view.desk?.notes?.map(({ id, text }) => {
    const away =
      drop &&
      iconButton("close", "Throw this note away", () =>
        table.take({ ...drop, confirm: true }, { note: id }),
      );
    return h("div.card.note", { key: id }, h("p.prose", text), away);
  });
}
