import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { HOST, PORT, announce, moved, thought } from "./handlers.js";

class Field extends Room {
  onCreate() {
    this.onMessage("M", (client, message) => client.send("R", moved(message)));
    this.onMessage("S", (client, message) => this.broadcast("R", moved(message)));
    this.onMessage("T", (client, message) => client.send("R", thought(message)));
  }
}

const TableState = schema({ guests: t.number().default(0) }, "TableState");

class Table extends Room {
  maxClients = 4;
  state = new TableState();

  onJoin() {
    this.state.guests += 1;
  }
}

const colyseus = new Server({ greet: false, transport: new WebSocketTransport({ pingInterval: 0 }) });
colyseus.define("field", Field);
colyseus.define("table", Table);
await colyseus.listen(PORT, HOST);
announce();
