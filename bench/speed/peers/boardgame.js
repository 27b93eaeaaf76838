// boardgame.io in memory, with seats' credentials. The state keeps only the last narration and the
// dice, undo is off, and the load speaks socket.io directly, without the client's reducers.
import { createRequire } from "node:module";
import { io } from "socket.io-client";
import { LIMIT, SEATS, main } from "./load.js";

const require = createRequire(import.meta.url);

/** @param {number} port */
async function serve(port) {
  const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
  const { Server } = require("boardgame.io/server");
  /** @type {(context: any, text: unknown) => string | undefined} */
  const narrate = ({ G, playerID }, text) => {
    if (typeof text !== "string" || text.length > 4000) return INVALID_MOVE;
    G.dice[playerID] = ((G.dice[playerID] ?? 0) % LIMIT) + 1;
    G.last = text;
    return undefined;
  };
  const game = {
    name: "table",
    disableUndo: true,
    setup: () => ({ dice: {}, last: "" }),
    turn: { activePlayers: ActivePlayers.ALL },
    moves: { narrate },
  };
  const server = Server({ games: [game], origins: [] });
  await server.db.connect();
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (/** @type {number} */ at, /** @type {() => void} */ ready) =>
    listen(at, "127.0.0.1", ready);
  await server.run(port);
}

/** @type {import("./load.js").Open} */
async function open(port, heard) {
  const url = `http://127.0.0.1:${port}`;
  /** @type {(path: string, body: object) => Promise<any>} */
  const post = async (path, body) => {
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(`${url}/games/table/${path}`, request)).json();
  };
  const { matchID } = await post("create", { numPlayers: SEATS });
  /** @type {((text: string) => void)[]} */
  const speakers = [];
  let stateID = 0;
  for (let seat = 0; seat < SEATS; seat++) {
    const playerID = String(seat);
    const joined = await post(`${matchID}/join`, { playerID, playerName: playerID });
    const credentials = joined.playerCredentials;
    const socket = io(`${url}/table`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", matchID, playerID, credentials, SEATS);
    await new Promise((synced) => socket.once("sync", synced));
    socket.on("update", (_, state) => {
      stateID = Math.max(stateID, state._stateID);
      heard(seat);
    });
    speakers.push((text) => {
      const payload = { type: "narrate", args: [text], playerID, credentials };
      socket.emit("update", { type: "MAKE_MOVE", payload }, stateID, matchID, playerID);
    });
  }
  return (seat, text) => speakers[seat](text);
}

await main(serve, open);
