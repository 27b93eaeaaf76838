// This seat at its table: what it sees, what it has filled in, and the ways to act.
// Every view, and every game's panel, is a function of this one object.

import { commandOf, unanswered, valuesOf } from "../forms/values.js";
import { BASE } from "../wire/http.js";
import { Link, newId } from "../wire/link.js";
import { Pocket } from "../wire/pocket.js";
import { Seen } from "../wire/seen.js";
import { Outbox } from "./outbox.js";
import { Previews } from "./previews.js";

/** @import {Ack, Frame, Line, Offer, Seat, Values} from "../wire/words.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Outlook} from "./previews.js" */
/** @import {Sheet} from "./sheets.js" */

export class Table {
  seen = new Seen();
  /** @type {Panel} */
  panel = {};
  #summaries = false;
  /** @type {Record<string, any>} What views remember until a reload, such as an open tab. */
  local = {};
  /** @type {Sheet | null} The open dialog. */
  sheet = null;
  /** A refusal that has no form to show it in. */
  toast = "";
  /** The server's clock less ours. */
  skew = 0;
  /** @type {Set<number>} The lines that arrived while we watched. */
  live = new Set();
  /** @type {(lines: Line[]) => void} */
  onLines = () => {};

  /** @type {Map<string, string>} */
  #errors = new Map();
  #recall = "";

  /**
   * @param {string} id
   * @param {string} secret
   * @param {() => void} redraw
   */
  constructor(id, secret, redraw) {
    this.id = id;
    this.secret = secret;
    this.redraw = redraw;
    // The end of a secret tells seats apart before the server has said which this is.
    this.pocket = new Pocket(`${id}:${secret.slice(-6)}`);
    /** @type {Record<string, Values>} By offer. */
    this.edits = this.pocket.get("edits") ?? {};
    /** @type {Record<string, string>} The composer's text, for `story` and for `talk`. */
    this.drafts = { story: "", talk: "", ...this.pocket.get("drafts") };
    this.link = new Link(`${BASE.replace(/^http/, "ws")}t/${id}/socket`, {
      hello: () => ({
        type: "hello",
        secret,
        since: this.seen.position,
        summaries: this.#summaries,
      }),
      hear: (frame) => this.#hear(frame),
      changed: redraw,
    });
    this.outbox = new Outbox(this.link, this.pocket);
    this.previews = new Previews(this.link, redraw);
  }

  /**
   * Without a board of its own, a game is shown by its summaries, which only a hello can ask for.
   * @param {Panel} panel
   */
  usePanel(panel) {
    this.panel = panel;
    if (panel.board || this.#summaries) return;
    this.#summaries = true;
    this.link.reopen();
  }

  get view() {
    return this.seen.view;
  }

  get me() {
    return /** @type {Seat} */ (this.seat(this.seen.seat));
  }

  /** What the table is waiting for from this seat. */
  get owed() {
    return (this.view.status.awaited ?? []).filter((wait) => wait.seats.includes(this.seen.seat));
  }

  get myMove() {
    return this.owed.length > 0 && !this.view.table.paused;
  }

  /** @param {string | undefined} id */
  seat(id) {
    return this.view.table.seats.find((seat) => seat.id === id);
  }

  /** @param {string} who */
  character(who) {
    return this.view.cast?.characters.find((character) => character.id === who);
  }

  /**
   * Whether a character is this seat's own. Those that fall to the directors are nobody's.
   * @param {string} who
   */
  plays(who) {
    return this.character(who)?.seat === this.seen.seat;
  }

  /**
   * A command's offers, or those of them with these fixed values.
   * @param {string} command
   * @param {Record<string, string>} [fixed]
   */
  offers(command, fixed = {}) {
    const wanted = Object.entries(fixed);
    return this.seen.offers.filter(
      (offer) => offer.command === command && wanted.every(([k, v]) => offer.fixed[k] === v),
    );
  }

  /**
   * @param {Offer} offer
   * @param {Values} [given] over what the user has filled in
   */
  values(offer, given) {
    return valuesOf(offer.fields, { ...this.edits[offer.key], ...given });
  }

  /**
   * Fill fields in. It is kept, through reloads too, until the offer is taken up.
   * @param {Offer} offer
   * @param {Values} values
   */
  set(offer, values) {
    this.edits[offer.key] = { ...this.edits[offer.key], ...values };
    const brief = offer.fields.some((field) => field.type === "upload");
    if (!brief) this.pocket.put("edits", offer.key, this.edits[offer.key]);
    this.complain(offer, "");
  }

  /** @param {string} key an offer's */
  clear(key) {
    delete this.edits[key];
    this.pocket.put("edits", key, undefined);
    this.previews.forget(key);
    this.#errors.delete(key);
  }

  /**
   * What the offer would do as it is filled in. Call it while drawing: an answer redraws.
   * @param {Offer} offer
   * @param {Values} [given]
   * @param {string} [key] to keep several previews of one offer at once
   * @returns {Outlook}
   */
  preview(offer, given, key = offer.key) {
    if (!offer.preview || offer.unavailable) return {};
    const values = this.values(offer, given);
    if (!unanswered(offer.fields, values)) {
      return this.previews.of(key, commandOf(offer, values), this.seen.revision);
    }
    this.previews.forget(key);
    return {};
  }

  /**
   * @param {Offer} offer
   * @param {Values} [given]
   * @param {{question?: number, draft?: {style: string, text: string}}} [how]
   * @returns {Promise<Ack | null>} null if it was refused
   */
  async send(offer, given, { question = this.seen.question, draft } = {}) {
    const values = this.values(offer, given);
    const missing = unanswered(offer.fields, values);
    this.toast = "";
    this.complain(offer, missing ? `${missing.label}: this needs an answer.` : "");
    if (missing) return null;
    const command = commandOf(offer, values);
    return this.outbox.post({ offer: offer.key, command, question, draft });
  }

  /**
   * Send an offer if nothing is left to ask or confirm. Otherwise open its form.
   * @param {Offer} offer
   * @param {Values} [given]
   */
  take(offer, given = {}) {
    if (offer.confirm || offer.fields.some((field) => !(field.name in given))) {
      this.set(offer, given);
      this.open({ offer, given: Object.keys(given), question: this.seen.question });
    } else void this.send(offer, given);
  }

  /** @param {Sheet | null} sheet */
  open(sheet) {
    this.sheet = sheet;
    this.redraw();
  }

  /** @param {Offer} offer */
  busy(offer) {
    return [...this.outbox.letters.values()].some((letter) => letter.offer === offer.key);
  }

  /**
   * Why the offer was last refused. Call it while drawing: a refusal that nobody shows is a toast.
   * @param {Offer} offer
   */
  error(offer) {
    const message = this.#errors.get(offer.key);
    if (message === this.toast) this.toast = "";
    return message;
  }

  /**
   * @param {{key: string}} offer
   * @param {string} message
   */
  complain({ key }, message) {
    this.#errors.set(key, message);
    if (message) this.toast = message;
    this.redraw();
  }

  /** @param {Record<string, any>} changes to `local` */
  remember(changes) {
    Object.assign(this.local, changes);
    this.redraw();
  }

  /**
   * @param {string} style
   * @param {string} text
   */
  draft(style, text) {
    this.drafts[style] = text;
    this.pocket.put("drafts", style, text);
    this.redraw();
  }

  /** Ask for the page of story before the one that we hold. */
  recall() {
    if (this.#recall || !this.seen.since) return;
    this.#recall = newId();
    this.link.send({ type: "recall", id: this.#recall, until: this.seen.since });
  }

  /** @param {Frame} frame */
  #hear(frame) {
    switch (frame.type) {
      case "welcome":
        this.seen.apply(frame);
        [this.skew, this.#recall] = [frame.time - Date.now(), ""];
        this.previews.forget();
        return this.outbox.resend();
      case "update": {
        if (frame.question !== undefined) this.#errors.clear();
        const lines = this.seen.apply(frame);
        for (const line of lines) this.live.add(line.id);
        const letter = frame.ack && this.outbox.settle(frame.ack.id, frame.ack);
        if (letter && !letter.draft) this.clear(letter.offer);
        return this.onLines(lines);
      }
      case "page":
        if (frame.id === this.#recall) this.seen.apply(frame);
        return void (this.#recall = "");
      case "tried":
        return void this.previews.answer(frame.id, frame.preview);
      case "refused":
        return this.#refused(frame.id ?? "", frame.message);
    }
  }

  /**
   * @param {string} id
   * @param {string} message
   */
  #refused(id, message) {
    if (this.previews.answer(id, { refusal: message })) return;
    if (id === this.#recall) this.#recall = "";
    const letter = this.outbox.settle(id, null);
    if (letter?.draft) {
      const { style, text } = letter.draft;
      this.draft(style, [text, this.drafts[style]].filter(Boolean).join("\n"));
    }
    this.complain({ key: letter?.offer ?? "" }, message);
  }
}
