import { Writer, joined } from "./bytes.js";
import { BadValue, numberOf } from "./errors.js";
/** @import { Code } from "./api.js" */

export const Frame = Object.freeze({
  // Generated from FrameKind.java by ClientConstantsTest.
  Hello: 1,
  Welcome: 2,
  Call: 3,
  Request: 4,
  Reply: 5,
  Fail: 6,
  Ping: 7,
  Pong: 8,
  Close: 9,
  Ack: 10,
  Intern: 11,
  Relay: 12,
  Relayed: 13,
  Appear: 14,
  Vanish: 15,
  Change: 16,
  Place: 17,
  Member: 18,
  Time: 19,
  Kind: 20,
  Jump: 21,
  Confirm: 22,
  Input: 23,
  Seen: 24,
  // End of generated lines.
});

export const ValueForm = Object.freeze({
  // Generated from ValueForm.java by ClientConstantsTest.
  Fixed: 0,
  Variable: 1,
  Quantized: 2,
  // End of generated lines.
});

export const PatchOp = Object.freeze({
  // Generated from PatchOp.java by ClientConstantsTest.
  Whole: 0,
  Splice: 1,
  Put: 2,
  Delete: 3,
  // End of generated lines.
});

const MAX_SIZE_BYTES = 4;
const FRAME_ALLOWANCE_BYTES = 32;
/** The payload ceiling bounds each call, but an Appear holds many values. */
const MAX_WORLD_FRAME_BYTES = 32 * 1024 * 1024;
const MAX_REASON_LENGTH = 512;

/** @type {Writer | null} Taken while in use, because a getter in an argument may itself send. */
let spare = null;

/**
 * @param {number} kind
 * @param {(out: Writer) => unknown} writeBody
 */
export function frame(kind, writeBody) {
  const out = spare ?? new Writer();
  spare = null;
  out.size = MAX_SIZE_BYTES;
  writeBody(out.uint8(kind));
  let size = out.size - MAX_SIZE_BYTES;
  const start = MAX_SIZE_BYTES - Math.ceil((32 - Math.clz32(size)) / 7);
  for (let i = start; i < MAX_SIZE_BYTES; i++, size >>>= 7) out.bytes[i] = size > 0x7f ? size | 0x80 : size;
  if (out.bytes.length <= 0x10000) spare = out;
  return out.bytes.slice(start, out.size);
}

/**
 * Writes how a Fail or a Close ends.
 * @param {Writer} out
 * @param {Code} code
 * @param {string} reason
 */
export function writeReason(out, code, reason) {
  out.uint8(numberOf(code)).string(reason.slice(0, MAX_REASON_LENGTH).replaceAll("\0", "\ufffd"));
}

/** Cuts one socket's bytes into frames. It holds only bytes that have arrived, whatever size a frame claims. */
export class Splitter {
  /** The host's largest payload, once its Welcome has come. */
  ceiling = 0;
  /** @type {Uint8Array[]} */
  #parts = [];
  #held = 0;
  #needed = 0;

  /**
   * @param {Uint8Array} bytes
   * @returns {Generator<Uint8Array>} each frame that is now whole: its kind, then its body
   */
  *feed(bytes) {
    this.#parts.push(bytes);
    this.#held += bytes.length;
    if (this.#held < this.#needed) return;
    const stream = this.#parts.length === 1 ? bytes : joined(this.#parts);
    let start = 0;
    for (;;) {
      const [body, end] = measure(stream, start);
      const limit = Math.max(MAX_WORLD_FRAME_BYTES, this.ceiling + FRAME_ALLOWANCE_BYTES);
      if (end - body > limit) throw new BadValue(`a frame of ${end - body} bytes is over ${limit}`, "TooLarge");
      this.#needed = end - start;
      if (end > stream.length) break;
      yield stream.subarray(body, end);
      start = end;
    }
    this.#held = stream.length - start;
    this.#parts = this.#held > 0 ? [stream.subarray(start)] : [];
  }
}

/**
 * Where the frame at `start` has its kind, and where it ends. While its size is cut short, it needs at least one more byte.
 * @param {Uint8Array} stream
 * @param {number} start
 */
function measure(stream, start) {
  let size = 0;
  for (let i = 0; i < MAX_SIZE_BYTES; i++) {
    const next = start + i + 1;
    if (next > stream.length) return [next, next];
    size |= (stream[next - 1] & 0x7f) << (7 * i);
    if (stream[next - 1] > 0x7f) continue;
    if (size === 0) throw new BadValue("a frame's size is 0");
    return [next, next + size];
  }
  throw new BadValue("a frame's size takes over four bytes");
}
