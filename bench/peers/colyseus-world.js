// The moving world in Colyseus. For sight by distance it uses quantized fields, a StateView for each client, and buckets.
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { scatter } from "../scripts/world/js/walkers.js";
import { HOST, PORT, announce } from "./handlers.js";

/** @typedef {import("../scripts/world/js/walkers.js").Walker & {state: any}} Walker */

const RADIUS = 100;
const HIDE_RADIUS = 110;
const [count, side] = process.argv.slice(3, 5).map(Number);
const near = process.argv[5] === "true";
const field = () => (near ? t.quantized({ min: 0, max: side, bits: 16 }) : t.float32());
const Position = schema({ x: field(), y: field() }, "Position");
const World = schema({ positions: near ? t.map(Position).view() : t.map(Position) }, "World");
Encoder.BUFFER_SIZE = 8 * 1024 * 1024;

/** @type {(x: number, y: number) => number} */
const bucketAt = (x, y) => Math.floor(x / HIDE_RADIUS + 1) * 1024 + Math.floor(y / HIDE_RADIUS + 1);

/** @type {(a: Walker, b: Walker) => number} */
const distanceSquared = (a, b) => (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);

class Field extends Room {
  /** @type {Walker[]} */
  walkers = scatter(count, side).map((walker) => ({ ...walker, state: new Position({ x: walker.x, y: walker.y }) }));
  /** @type {{view: StateView, own: Walker, shown: Set<Walker>}[]} */
  watchers = [];
  ticks = 0;

  onCreate() {
    const world = new World();
    this.walkers.forEach((walker, index) => world.positions.set(`${index}`, walker.state));
    this.state = world;
    this.patchRate = null;
    this.onMessage("C", (client) => client.send("R", [this.ticks]));
    this.onMessage("J", (client, message) => {
      if (near)
        this.watchers.push({ view: (client.view = new StateView()), own: this.walkers[message[0]], shown: new Set() });
      client.send("R", message);
    });
    setInterval(() => {
      this.move();
      if (near) this.updateViews();
      this.broadcastPatch();
      this.ticks++;
    }, 50);
  }

  move() {
    for (const walker of this.walkers) {
      const [x, y] = [walker.x + walker.dx, walker.y + walker.dy];
      if (Math.min(x, y) < 0 || Math.max(x, y) > side) {
        walker.dx = -walker.dx;
        walker.dy = -walker.dy;
      } else {
        walker.state.x = walker.x = x;
        walker.state.y = walker.y = y;
      }
    }
  }

  updateViews() {
    /** @type {Map<number, Walker[]>} */
    const buckets = new Map();
    for (const walker of this.walkers) {
      const key = bucketAt(walker.x, walker.y);
      if (!buckets.get(key)?.push(walker)) buckets.set(key, [walker]);
    }
    for (const { view, own, shown } of this.watchers) {
      for (const walker of shown) {
        if (distanceSquared(walker, own) > HIDE_RADIUS ** 2 && shown.delete(walker)) view.remove(walker.state);
      }
      for (const offset of [-1025, -1024, -1023, -1, 0, 1, 1023, 1024, 1025]) {
        for (const walker of buckets.get(bucketAt(own.x, own.y) + offset) ?? []) {
          if (distanceSquared(walker, own) <= RADIUS ** 2 && !shown.has(walker)) {
            shown.add(walker);
            view.add(walker.state);
          }
        }
      }
    }
  }
}

const colyseus = new Server({ greet: false, transport: new WebSocketTransport({ pingInterval: 0 }) });
colyseus.define("field", Field);
await colyseus.listen(PORT, HOST);
announce();
