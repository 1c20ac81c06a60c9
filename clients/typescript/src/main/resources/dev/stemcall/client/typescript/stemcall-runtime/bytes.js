import { BadValue } from "./errors.js";

const ENCODER = new TextEncoder();
const DECODER = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Reads little-endian values, and throws BadValue rather than pass the end. */
export class Reader {
  position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining() {
    return this.bytes.length - this.position;
  }

  /**
   * Moves past some bytes, and gives where they start.
   * @param {number} count
   */
  skip(count) {
    if (count > this.remaining) throw new BadValue("the bytes end too early");
    return (this.position += count) - count;
  }

  /** @param {number} count */
  take(count) {
    return this.bytes.subarray(this.skip(count), this.position);
  }

  requireEnd() {
    if (this.remaining > 0) throw new BadValue("bytes are left over");
  }

  uint8() {
    return this.bytes[this.skip(1)];
  }

  bool() {
    const byte = this.uint8();
    if (byte > 1) throw new BadValue("a bool or a presence byte is neither 0 nor 1");
    return byte === 1;
  }

  uint32() {
    return this.view.getUint32(this.skip(4), true);
  }

  int64() {
    return this.view.getBigInt64(this.skip(8), true);
  }

  float64() {
    return this.view.getFloat64(this.skip(8), true);
  }

  varint() {
    let value = 0;
    for (let scale = 1; scale < 2 ** 56; scale *= 128) {
      const byte = this.uint8();
      value += (byte & 0x7f) * scale;
      if (value > Number.MAX_SAFE_INTEGER) break;
      if (byte < 0x80) return value;
    }
    throw new BadValue("a varint is over 2^53-1");
  }

  ident() {
    const value = this.uint32() + this.uint32() * 2 ** 32;
    if (!Number.isSafeInteger(value)) throw new BadValue("an ident is outside 0 to 2^53-1");
    return value;
  }

  /**
   * Reads a count that the remaining bytes can hold, so that nothing is allocated on a peer's word.
   * @param {number} elementBytes the least that one element takes
   * @param {number} [limit] 0 for none
   */
  count(elementBytes, limit = 0) {
    const count = this.view.getInt32(this.skip(4), true);
    if (count < 0) throw new BadValue("a count is negative");
    if (limit > 0 && count > limit) throw new BadValue(`a collection is over MaxCollectionSize ${limit}`, "TooLarge");
    if (count * elementBytes > this.remaining) throw new BadValue("a count is more than the remaining bytes can hold");
    return count;
  }

  string() {
    const bytes = this.take(this.count(1));
    if (bytes.includes(0)) throw new BadValue("a string holds NUL");
    try {
      return DECODER.decode(bytes);
    } catch {
      throw new BadValue("a string is not valid UTF-8");
    }
  }
}

/** Writes little-endian values into a buffer that grows. `reserve` may replace `bytes` and `view`. */
export class Writer {
  size = 0;
  bytes = new Uint8Array(1024);
  view = new DataView(this.bytes.buffer);

  /**
   * Makes room for some bytes, and gives where they start.
   * @param {number} count
   */
  reserve(count) {
    if (this.size + count > this.bytes.length) {
      const larger = new Uint8Array(Math.max(this.size + count, this.bytes.length * 2));
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    return (this.size += count) - count;
  }

  /** @param {number} value */
  uint8(value) {
    const at = this.reserve(1);
    this.bytes[at] = value;
    return this;
  }

  /** @param {number} value */
  uint32(value) {
    const at = this.reserve(4);
    this.view.setUint32(at, value, true);
    return this;
  }

  /** @param {number} value */
  ident(value) {
    return this.uint32(value % 2 ** 32).uint32(Math.floor(value / 2 ** 32));
  }

  /** @param {Uint8Array} bytes */
  raw(bytes) {
    const at = this.reserve(bytes.length);
    this.bytes.set(bytes, at);
    return this;
  }

  /** @param {string} text half a surrogate pair in it becomes U+FFFD */
  string(text) {
    const at = this.reserve(4 + text.length * 3);
    const { written } = ENCODER.encodeInto(text, this.bytes.subarray(at + 4));
    this.view.setUint32(at, written, true);
    this.size = at + 4 + written;
    return this;
  }
}

/** @param {Uint8Array[]} parts */
export function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
