import { Buffer } from "node:buffer";
import { setImmediate as tick } from "node:timers/promises";
import { generated, recording } from "./client.js";

const { connect, contract } = await generated("stemcall.js");

// Frames are written as hex here, without the client's own codec.
export const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer).toString("hex");
export const u64 = (number) => u32(number) + u32(0);
export const text = (string) => u32(Buffer.byteLength(string)) + Buffer.from(string).toString("hex");
const byte = (number) => number.toString(16).padStart(2, "0");
const leb128 = (size) => (size < 128 ? byte(size) : byte((size % 128) + 128) + leb128(size >> 7));
export const frame = (kind, ...parts) => leb128(1 + parts.join("").length / 2) + byte(kind) + parts.join("");

export const callId = (name) => u32(contract.calls.find((call) => call.name === name).id);
/** A frame from its kind and body, as the shared scenario spells them. */
export const sized = (hex) => frame(parseInt(hex.slice(0, 2), 16), hex.slice(2).replaceAll(" ", ""));

export const welcome = ({ resumed = false, received = 0, player = 7 } = {}) =>
  frame(
    2,
    u64(player),
    byte(+resumed),
    text("secret"),
    u64(received),
    u32(1000),
    u32(30_000),
    u32(60_000),
    u32(5000),
    text("ann"),
    u32(1),
    text("admin"),
    "abcd",
  );

/** The Kind and Appear of player 7, with handle 0. Every property has the Variable form. */
const { properties } = contract.kinds.find((kind) => kind.name === "Player");
export const ownPlayer =
  frame(20, "0001", text("Player"), ...properties.map(({ id, name }) => `${u32(id)}${text(name)}01`)) +
  frame(14, u64(7), "0000");

/** An entry of a Change, for that player. */
export const ownValue = (name, hex) =>
  `01${byte(properties.findIndex((it) => it.name === name))}${leb128(1 + hex.length / 2)}00${hex}`;

/** A transport with no host behind it: the test reads what the client sends, and writes the answers. */
export class ScriptedHost {
  sockets = [];
  /** The bodies of the client's Pings, which `heard` leaves out. */
  pings = [];
  #heard = [];

  transport = (url, events) => {
    const socket = { ...events, closed: false };
    this.sockets.push(socket);
    queueMicrotask(events.opened);
    return {
      send: (bytes) => this.#take(Buffer.from(bytes)),
      close: () => (socket.closed = true),
    };
  };

  get socket() {
    return this.sockets.at(-1);
  }

  say(...frames) {
    this.socket.received(Buffer.from(frames.join(""), "hex"));
  }

  /** What the client has sent since the last time. */
  async heard() {
    return (await this.frames()).map((body) => sized(body.toString("hex"))).join("");
  }

  /** The same, as each frame's kind and body. */
  async frames() {
    await tick();
    return this.#heard.splice(0);
  }

  #take(bytes) {
    for (let at = 0; at < bytes.length;) {
      let size = 0;
      for (let shift = 0; shift === 0 || bytes[at - 1] > 0x7f; shift += 7) size |= (bytes[at++] & 0x7f) << shift;
      const body = bytes.subarray(at, (at += size));
      if (body[0] === 7) this.pings.push(body.toString("hex", 1));
      else this.#heard.push(body);
    }
  }
}

/** A player that has arrived at a scripted host, and a log of its hooks and handlers. */
export async function arrive(t, options = {}) {
  const host = new ScriptedHost();
  const log = [];
  const { promise: arrived, resolve } = withResolvers();
  const ready = (player) => resolve(options.on?.ready?.(player));
  const on = {
    ...recording(log, "appear", "vanish", "change", "place", "link", "failed", "reconnecting", "closed"),
    ...options.on,
    ready,
  };
  const connecting = connect({
    transport: host.transport,
    client: recording(log, "Say", "Receipt", "Pushed"),
    ...options,
    on,
  });
  host.firstHello = await host.heard();
  host.say(welcome(), ownPlayer);
  const player = await connecting;
  await arrived;
  t.after(() => player.close());
  return { host, player, log };
}

/** Timers and the clock stand still until the test moves them. */
export function stopTime(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(performance, "now", () => Date.now());
}

function withResolvers() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}
