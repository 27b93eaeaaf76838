// Commands that await their acknowledgement. They outlast a dead link and a reload, and keep
// their ids, so the server carries each out once however often it is sent.

import { newId } from "../wire/link.js";

/** @import {Link} from "../wire/link.js" */
/** @import {Pocket} from "../wire/pocket.js" */
/** @import {Ack, Values} from "../wire/words.js" */

/**
 * @typedef {object} Letter
 * @property {string} offer the offer's key
 * @property {Values} command
 * @property {number} question
 * @property {{style: string, text: string}} [draft] what left the composer, in case it must go back
 */

export class Outbox {
  /** @type {Map<string, (ack: Ack | null) => void>} */
  #waiting = new Map();

  /**
   * @param {Link} link
   * @param {Pocket} pocket
   */
  constructor(link, pocket) {
    this.link = link;
    this.pocket = pocket;
    /** @type {Map<string, Letter>} */
    this.letters = new Map(Object.entries(pocket.get("outbox") ?? {}));
  }

  /**
   * @param {Letter} letter
   * @returns {Promise<Ack | null>} null if it was refused
   */
  post(letter) {
    const id = newId();
    this.letters.set(id, letter);
    this.pocket.put("outbox", id, letter);
    this.#send(id, letter);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  resend() {
    for (const [id, letter] of this.letters) this.#send(id, letter);
  }

  /**
   * @param {string} id
   * @param {Ack | null} ack
   */
  settle(id, ack) {
    const letter = this.letters.get(id);
    if (!letter) return undefined;
    this.letters.delete(id);
    this.pocket.put("outbox", id, undefined);
    this.#waiting.get(id)?.(ack);
    this.#waiting.delete(id);
    return letter;
  }

  /**
   * @param {string} id
   * @param {Letter} letter
   */
  #send(id, { command, question }) {
    this.link.send({ type: "do", id, command, question });
  }
}
