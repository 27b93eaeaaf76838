// A game's panel draws what deserves better than the generic forms. See docs/page.md.

/** @import {Child} from "../ui/dom.js" */
/** @import {Offer} from "../wire/words.js" */
/** @import {Table} from "./table.js" */

/**
 * Every member is optional.
 * @typedef {object} Panel
 * @property {string[]} [draws] The commands that the page should leave to the panel.
 * @property {(table: Table) => Child} [board] The state of play, in place of the parts' summaries.
 * @property {(table: Table) => Child} [stage] A strip above the story, in view on phones too.
 * @property {(table: Table) => Child} [moves] This seat's controls, before the generic ones.
 * @property {(table: Table) => {title?: string, open?: boolean, lead?: Child}} [tray]
 *   What the moves are called, and whether a phone should unfold them now. `lead` is a row of
 *   buttons that stays in sight while they are folded. Tapping one also unfolds them.
 * @property {(table: Table, offer: Offer) => Child} [tools] Beside the composer's Send button.
 * @property {(table: Table) => number[]} [flagged] The story lines to mark as vetoed.
 * @property {(table: Table) => string[]} [out] The characters who are out of the fight.
 */

/**
 * A game's panel with its styles, or an empty one if it has none.
 * @param {string} game
 * @returns {Promise<Panel>}
 */
export async function loadPanel(game) {
  const folder = new URL(`../games/${encodeURIComponent(game)}/`, import.meta.url);
  const styles = document.createElement("link");
  const styled = new Promise((done) => (styles.onload = styles.onerror = done));
  document.head.append(Object.assign(styles, { rel: "stylesheet", href: `${folder}panel.css` }));
  try {
    const [module] = await Promise.all([import(`${folder}panel.js`), styled]);
    return module.default;
  } catch (error) {
    // The generic forms can play any game, so a missing or broken panel stops nobody.
    if (!(error instanceof TypeError && /import/i.test(error.message))) reportError(error);
    return {};
  }
}

/**
 * The offers of some groups that the panel leaves to the page.
 * @param {Table} table
 * @param {...Offer["group"]} groups
 */
export function undrawn(table, ...groups) {
  const { draws = [] } = table.panel;
  return table.seen.offers.filter((o) => groups.includes(o.group) && !draws.includes(o.command));
}
