// Who is at the table, and who plays what.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar, badge, section } from "../ui/widgets.js";

/** @import {Seat} from "../wire/words.js" */
/** @import {Table} from "./table.js" */

const ROLES = { director: "Director", spectator: "Watching", player: "No hero yet", bot: "" };

/**
 * @param {Table} table
 * @param {Seat} seat
 */
function marks(table, seat) {
  const away = !seat.persona && table.view.presence?.here.includes(seat.id) === false;
  return [seat.role === "bot" && badge([icon("bot"), "Bot"], "yin"), away && badge("Away")];
}

/** @param {Table} table */
export function seatList(table) {
  const rows = table.view.table.seats.map((seat) => {
    const plays = table.view.cast?.characters.filter((each) => each.seat === seat.id) ?? [];
    const acting = table.seat(seat.acting_for);
    const role = acting
      ? `Acting for ${acting.name}`
      : plays.map((each) => each.name).join(", ") || ROLES[seat.role];
    const name = h("b", h("bdi", seat.name), seat === table.me && h("span.by", " (you)"));
    return h(
      "li.person",
      { key: seat.id },
      avatar(seat.name),
      h("span.who", name, h("small", role)),
      marks(table, seat),
    );
  });
  return section("At the table", h("ul.stack", rows));
}

/**
 * Who plays a character, and whether they are a bot or away.
 * @param {Table} table
 * @param {string} who
 */
export function playedBy(table, who) {
  const seat = table.seat(table.character(who)?.seat);
  const name = seat === table.me ? "You" : (seat?.name ?? "The director");
  return h("small.played-by", h("bdi", name), seat && marks(table, seat));
}
