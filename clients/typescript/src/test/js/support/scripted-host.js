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

export const welcome = ({ resumed = false, received = 0 } = {}) =>
  frame(
    2,
    u64(7),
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
  #heard = "";

  transport = (url, events) => {
    const socket = { ...events, closed: false };
    this.sockets.push(socket);
    queueMicrotask(events.opened);
    return {
      send: (bytes) => (this.#heard += Buffer.from(bytes).toString("hex")),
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
    await tick();
    const heard = this.#heard;
    this.#heard = "";
    return heard;
  }
}

/** A player that has arrived at a scripted host, and a log of its hooks and handlers. */
export async function arrive(t, options = {}) {
  const host = new ScriptedHost();
  const log = [];
  const { promise: ready, resolve } = withResolvers();
  const on = {
    ...recording(log, "appear", "vanish", "change", "place", "link", "failed", "closed"),
    ready: resolve,
    ...options.on,
  };
  const connecting = connect({
    transport: host.transport,
    client: recording(log, "Say", "Receipt", "Pushed"),
    ...options,
    on,
  });
  await host.heard();
  host.say(welcome(), ownPlayer);
  const player = await connecting;
  await ready;
  t.after(() => player.close());
  return { host, player, log };
}

function withResolvers() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}
