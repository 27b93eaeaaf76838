// Each Immortal and opposing force: Skills, Attitudes, conditions and Strikes.

import { offerButton } from "../../forms/form.js";
import { playedBy } from "../../table/people.js";
import { h } from "../../ui/dom.js";
import { avatar, badge, pips, section, times } from "../../ui/widgets.js";
import { COLOURS, monkey } from "./view.js";

/** @import {Table} from "../../table/table.js" */
/** @import {Participant, Sheet} from "./parts.js" */

const OUT = 3;

/** @param {Table} table */
export function board(table) {
  const { sheets, drama } = monkey(table);
  const side = (/** @type {boolean} */ hero) =>
    sheets.filter((sheet) => sheet.hero === hero).map((sheet) => sheetCard(table, sheet));
  const [heroes, forces] = [side(true), side(false)];
  return [
    drama &&
      h(
        "div.drama-sign",
        h("p.display", "Dramatic Action"),
        drama.stakes && h("p.hint", h("b", "At stake: "), drama.stakes),
      ),
    forces.length > 0 && section("Opposition", forces),
    section("Immortals", heroes.length ? heroes : h("p.hint", "Nobody has an Immortal yet.")),
  ];
}

/** @param {Participant} participant */
export function strikeMarks({ strikes }) {
  const marks = times(OUT, (n) => h("i", { class: { lit: n < strikes } }));
  return h("span.strikes", { role: "img", "aria-label": `${strikes} of ${OUT} Strikes` }, marks);
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
function sheetCard(table, { who, name, skills, attitudes = [], conditions = [], blurb }) {
  const { drama } = monkey(table);
  const part = drama?.participants.find((each) => each.who === who);
  const ranks = skills.map((skill) =>
    h("li", h("bdi", skill.name), pips(skill.rank, skill.rank, `rank ${skill.rank}`, "round")),
  );
  const concede = table
    .offers("monkey.concede", { who })
    .map((offer) => offerButton(table, offer, { label: "Concede", class: "small" }));
  return h(
    "article.card.immortal",
    { key: who, "aria-label": name, class: { out: part?.out, acting: drama?.turn === who } },
    h(
      "div.person",
      avatar(name),
      h("span.who", h("h3", h("bdi", name)), playedBy(table, who)),
      part && strikeMarks(part),
    ),
    h("ul.skills", { "data-tone": "gold" }, ranks),
    h(
      "div.traits",
      attitudes.map(({ name, colour }) => badge(`${COLOURS[colour]}: ${name}`, colour)),
      conditions.map((condition) => badge(`+1 ${condition}`, "good")),
    ),
    !drama && blurb && h("p.hint", blurb),
    h("div.row", concede),
  );
}
