// The fight at a glance, and in full.

import { offerButton } from "../../forms/form.js";
import { playedBy } from "../../table/people.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { avatar, badge, hueOf, pips, section, spoken, times } from "../../ui/widgets.js";
import { diceWord, wushu } from "./view.js";

/** @import {Table} from "../../table/table.js" */
/** @import {Fighter, Pool, Sheet, Threat} from "./parts.js" */

const STACK = 5;
const MOST_CHIPS = 40;
const FULL_CHI = 3;

/** @param {Table} table */
export function board(table) {
  const { board, sheets } = wushu(table);
  const resting = sheets.filter(
    (sheet) => table.character(sheet.who)?.hero && !table.character(sheet.who)?.in_scene,
  );
  const bench =
    resting.length > 0 &&
    section(
      board ? "Sitting out" : "Heroes",
      resting.map((sheet) => fighterCard(table, sheet)),
    );
  if (!board) return bench || section("Heroes", h("p.hint", "Nobody has a hero yet."));

  const side = (/** @type {boolean} */ hero) =>
    board.fighters
      .filter((fighter) => fighter.hero === hero)
      .map((fighter) => {
        const sheet = sheets.find((each) => each.who === fighter.who);
        return sheet && fighterCard(table, sheet, fighter);
      });
  const foes = [...side(false), ...board.threats.map((threat) => threatCard(table, threat))];
  return [
    h(
      "div.round-sign",
      h("p.display", h("small", "Round "), board.round),
      h("p.hint", board.stakes && [h("b", "At stake: "), board.stakes]),
    ),
    foes.length > 0 && section("Opposition", foes),
    side(true).length > 0 && section("Heroes", side(true)),
    bench,
  ];
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {Fighter} [fighter] none outside the scene
 */
function fighterCard(table, sheet, fighter) {
  const { who, name } = sheet;
  const { board, pools } = wushu(table);
  const rolling = table.view.scene?.phase !== "coup_de_grace";
  const passer = board?.passes?.find(([to]) => to === who)?.[1];
  const concede = table
    .offers("wushu.concede", { who })
    .map((offer) => offerButton(table, offer, { label: "Concede", class: "small" }));
  const summary = h("summary", { "aria-label": `${name}'s traits` }, icon("down"));
  return h(
    "article.card.fighter",
    { key: who, "aria-label": name, class: { out: fighter?.out }, style: hueOf(name) },
    h(
      "div.person",
      avatar(name),
      h("span.who", h("h3.display", name), playedBy(table, who)),
      fighter && (fighter.out ? badge("Out", "yang") : chi(fighter)),
    ),
    rolling && pools.filter((pool) => pool.who === who).map((pool) => poolRow(table, pool)),
    board?.coups?.includes(who) && badge("Coup de grace", "gold"),
    passer && badge(`Has the pass from ${table.character(passer)?.name}`, "yin"),
    fighter ? h("details.traits-fold", summary, traits(sheet), concede) : traits(sheet),
  );
}

/** @param {Fighter} fighter */
function chi({ chi, hero }) {
  const marks = chi > 5 ? h("b", chi) : pips(chi, hero ? FULL_CHI : 1, String(chi), "round");
  return h("span.chi", h("small.eyebrow", "Chi "), marks);
}

/** @param {Pool} pool */
function poolDice({ dice, limit, devil = 0 }) {
  return [
    pips(dice, limit, `${dice} of ${diceWord(limit)}`),
    devil > 0 && pips(devil, devil, `and ${devil} of the Devil's`, "diamond"),
  ];
}

/**
 * @param {Table} table
 * @param {Pool} pool
 */
function poolRow(table, pool) {
  return h(
    "div.pool",
    { key: pool.id },
    poolDice(pool),
    h(
      "small",
      pool.against
        ? `on ${table.character(pool.against)?.name}`
        : diceWord(pool.dice + (pool.devil ?? 0)),
    ),
    pool.ready && badge([icon("check"), "Ready"], "good"),
  );
}

/** @param {Sheet} sheet */
function traits({ traits, blurb, power, power_dice }) {
  const rows = traits.map(({ name, rating, milestones = [] }) => {
    const steps = milestones.map(([text, met]) =>
      h("small", met ? "✓ " : "○ ", met && spoken("Met: "), text),
    );
    return h("li", h("b", rating), h("span", name || h("i", "Not named yet"), steps));
  });
  const volatile =
    power && h("li.volatile", h("b", power_dice), h("span", power, h("small", "Devil's Dice")));
  return [blurb && h("p.blurb", blurb), h("ul.trait-list", rows, volatile)];
}

/**
 * @param {Table} table
 * @param {Threat} threat
 */
function threatCard(table, threat) {
  const { id, name, size, full, goal, reach = [] } = threat;
  const heroes = wushu(table).board?.fighters.filter((each) => each.hero && !each.out) ?? [];
  const names = reach.map((who) => table.character(who)?.name).join(", ");
  const hits = reach.length === heroes.length ? "every hero" : names || "nobody";
  const rounds = threat.rounds
    ? `, ${threat.rounds} ${threat.rounds === 1 ? "round" : "rounds"} left`
    : "";
  const fate = fateOf(threat);
  return h(
    "article.card.threat",
    { key: id, "aria-label": name, class: { goal, out: fate } },
    h(
      "div.person",
      h(
        "span.who",
        h("h3.display", name),
        h("small", goal ? `Side goal${rounds}` : !fate && `Hits ${hits}`),
      ),
      fate
        ? badge(fate, threat.lost ? "yang" : "good")
        : h("p.size.display", h("b", { key: size }, size), h("small", ` of ${full}`)),
    ),
    !fate && chips(size, full),
  );
}

/** @param {Threat} threat */
function fateOf({ lost, size, goal }) {
  if (lost) return "Lost";
  return size ? "" : goal ? "Met" : "Finished";
}

/**
 * Stacks of five. A stack that is gone leaves its outline.
 * @param {number} size
 * @param {number} full
 */
function chips(size, full) {
  const shown = Math.min(full, MOST_CHIPS);
  const stacks = times(Math.ceil(shown / STACK), (stack) => {
    const pile = times(Math.min(STACK, shown - stack * STACK), (n) =>
      h("i", { class: { gone: stack * STACK + n >= size } }),
    );
    return h("span", pile);
  });
  return h("div.chips", { "aria-hidden": true }, stacks);
}

/**
 * What a phone keeps in view above the story.
 * @param {Table} table
 */
export function glance(table) {
  const { board, pools } = wushu(table);
  if (!board) return null;
  const mine = (/** @type {Fighter} */ each) =>
    Number(table.character(each.who)?.seat === table.me.id);
  const fighters = board.fighters
    .toSorted((a, b) => mine(b) - mine(a) || +a.hero - +b.hero)
    .map((fighter) => {
      const own = pools.filter((pool) => pool.who === fighter.who);
      const ready = own.length > 0 && own.every((pool) => pool.ready);
      const shown =
        own.find((pool) => table.character(pool.against ?? "")?.seat === table.me.id) ?? own[0];
      return h(
        "li",
        { key: fighter.who, style: hueOf(fighter.name) },
        h("span.name", h("b.owned", fighter.name), ready && [icon("check"), spoken("ready")]),
        h(
          "span.figures",
          fighter.out
            ? "Out"
            : [shown && poolDice(shown), pips(fighter.chi, 1, `${fighter.chi} Chi`, "round")],
        ),
      );
    });
  const threats = board.threats.map((threat) =>
    h(
      "li.foe",
      { key: threat.id, class: { goal: threat.goal } },
      h("span.name", h("b", threat.name)),
      h("span.figures", fateOf(threat) || [h("i.chip"), `${threat.size} of ${threat.full}`]),
    ),
  );
  const own = board.fighters.filter(mine).length;
  const props = { "aria-label": "The fight at a glance", tabindex: 0 };
  return h("ul.glance.narrow-only", props, fighters.slice(0, own), threats, fighters.slice(own));
}
