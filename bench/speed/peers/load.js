// What both peers share: `node PEER.js serve PORT`, and `node PEER.js load PORT TABLES TEXT`.
// The load reads a number of seconds from each line of its input, plays that long, and answers
// with a line of JSON.
import { createInterface } from "node:readline";

export const SEATS = 5;
export const LIMIT = 20;

/**
 * Seats one table, and returns how a seat narrates. `heard` is called as each seat is told.
 * @typedef {(port: number, heard: (seat: number) => void) =>
 *   Promise<(seat: number, text: string) => void>} Open
 */

/**
 * @param {Open} open
 * @param {number} port
 * @param {string} text
 * @returns {Promise<() => Promise<number>>} narrates once, and gives the wait for its own event
 */
async function seatTable(open, port, text) {
  /** @type {(seat: number) => void} */
  let heard = () => {};
  const say = await open(port, (seat) => heard(seat));
  let turn = 0;
  return () =>
    new Promise((done) => {
      const speaker = 1 + (turn++ % (SEATS - 1));
      const sent = performance.now();
      let [left, wait] = [SEATS, 0];
      heard = (seat) => {
        if (seat === speaker) wait = performance.now() - sent;
        if (--left === 0) done(wait);
      };
      say(speaker, text);
    });
}

/**
 * @param {(port: number) => Promise<void>} serve
 * @param {Open} open
 */
export async function main(serve, open) {
  const [mode, port, count, text] = process.argv.slice(2);
  if (mode === "serve") {
    await serve(Number(port));
    console.log("ready");
    return;
  }
  const tables = [];
  while (tables.length < Number(count)) tables.push(await seatTable(open, Number(port), text));
  console.log("ready");
  for await (const seconds of createInterface({ input: process.stdin })) {
    const until = performance.now() + 1000 * Number(seconds);
    /** @type {number[]} */
    const waits = [];
    const play = async (/** @type {() => Promise<number>} */ narrate) => {
      while (performance.now() < until) waits.push(await narrate());
    };
    await Promise.all(tables.map(play));
    console.log(JSON.stringify(waits));
  }
  process.exit(0);
}
