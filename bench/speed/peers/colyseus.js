// Colyseus in memory. A narration is checked, earns a die in the room's synchronised state, and is
// broadcast at once; the state's patches follow at Colyseus's own default rate.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { LIMIT, SEATS, main } from "./load.js";

const Pools = schema({ dice: t.map("number") }, "Pools");

class Table extends Room {
  maxClients = SEATS;
  state = new Pools();

  onCreate() {
    this.onMessage("narrate", (client, text) => {
      if (typeof text !== "string" || text.length > 4000) return;
      const dice = ((this.state.dice.get(client.sessionId) ?? 0) % LIMIT) + 1;
      this.state.dice.set(client.sessionId, dice);
      this.broadcast("told", { by: client.sessionId, text });
    });
  }
}

/** @param {number} port */
async function serve(port) {
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define("table", Table);
  await server.listen(port, "127.0.0.1");
}

/** @type {import("./load.js").Open} */
async function open(port, heard) {
  const client = new Client(`http://127.0.0.1:${port}`);
  const rooms = [await client.create("table")];
  while (rooms.length < SEATS) rooms.push(await client.joinById(rooms[0].roomId));
  rooms.forEach((room, seat) => room.onMessage("told", () => heard(seat)));
  return (seat, text) => rooms[seat].send("narrate", text);
}

await main(serve, open);
