// Previews follow a form as it is filled in: one question in flight for each, at a gentle pace.

import { newId } from "../wire/link.js";

/** @import {Link} from "../wire/link.js" */
/** @import {Preview, Values} from "../wire/words.js" */

/**
 * `command` is what was previewed. While `waiting`, that is an earlier state of the form.
 * @typedef {Preview & {refusal?: string, waiting?: boolean, command?: Values}} Outlook
 * @typedef {{id: string, asked: string, command: Values, time: number, known: Outlook}} Inquiry
 */

const PACE_MS = 200;

export class Previews {
  /** @type {Map<string, Inquiry>} */
  #inquiries = new Map();
  #timer = 0;

  /**
   * @param {Link} link
   * @param {() => void} redraw
   */
  constructor(link, redraw) {
    this.link = link;
    this.redraw = redraw;
  }

  /**
   * The latest that is known. Asks again if the command or the table has changed since.
   * @param {string} key
   * @param {Values} command
   * @param {number} revision
   * @returns {Outlook}
   */
  of(key, command, revision) {
    const wanted = `${revision} ${JSON.stringify(command)}`;
    const last = this.#inquiries.get(key) ?? { id: "", asked: "", time: -Infinity, known: {} };
    if (last.asked === wanted && !last.id) return last.known;
    if (!last.id && this.link.state === "live") {
      const time = performance.now();
      if (time - last.time < PACE_MS) this.#later(last.time + PACE_MS - time);
      else {
        const id = newId();
        this.#inquiries.set(key, { id, asked: wanted, command, time, known: last.known });
        this.link.send({ type: "try", id, command });
      }
    }
    return { ...last.known, waiting: true };
  }

  /**
   * @param {string} id
   * @param {Outlook} outlook
   */
  answer(id, outlook) {
    const inquiry = [...this.#inquiries.values()].find((each) => each.id === id);
    if (inquiry)
      Object.assign(inquiry, { id: "", known: { ...outlook, command: inquiry.command } });
    return Boolean(inquiry);
  }

  /** @param {string} [key] none forgets all, as after a new welcome */
  forget(key) {
    if (key) this.#inquiries.delete(key);
    else this.#inquiries.clear();
  }

  /** @param {number} milliseconds */
  #later(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.redraw, milliseconds);
  }
}
