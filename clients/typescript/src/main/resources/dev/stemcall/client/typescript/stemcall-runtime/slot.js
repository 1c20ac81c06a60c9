import { Reader } from "./bytes.js";
import { BadValue, under } from "./errors.js";
import { PatchOp, ValueForm } from "./frames.js";
import { Unreadable, patched, readValue } from "./patches.js";
/** @import { CallError } from "./errors.js" */
/** @import { Column } from "./kinds.js" */
/** @import { Codec } from "./scalars.js" */

const MAX_COUNT = 2 ** 48;

/** One property of one object, as the frames so far have left it: what the next patch or difference applies to. */
export class Slot {
  /** The host's value is one that this client could not read, so patches have nothing to apply to. */
  stale = false;
  #column;
  /** @type {number[]} */
  #counts = [];
  /** @type {unknown} */
  #value;

  /** @param {Column} column */
  constructor(column) {
    this.#column = column;
    this.property = column.property;
    this.zero();
  }

  /** A collection is a copy, so that patches and the application never change each other's. */
  get value() {
    const value = this.#value;
    if (Array.isArray(value) || value instanceof Uint8Array) return value.slice();
    return value instanceof Map ? new Map(value) : value;
  }

  zero() {
    const { form, size, property } = this.#column;
    if (form === ValueForm.Quantized) this.#counts = new Array(size).fill(0);
    this.#value = property?.codec.zero();
    this.stale = false;
  }

  /**
   * Moves the reader past one value.
   * @param {Reader} body
   * @param {(error: CallError) => void} report is told of a value that breaks its type's rules
   * @returns {boolean} whether this slot took the value
   */
  read(body, report) {
    const { form, size, property } = this.#column;
    if (form === ValueForm.Quantized) {
      this.#readCounts(body);
      if (property) this.#value = this.#dequantize(property.codec, this.#counts.values());
      return property !== undefined;
    }
    const fixed = form === ValueForm.Fixed;
    const bytes = body.take(fixed ? size : body.varint());
    if (!property || (this.stale && !fixed && bytes[0] !== PatchOp.Whole)) return false;
    const input = new Reader(bytes);
    try {
      this.#value = fixed ? readValue(property.codec, input) : patched(property.codec, this.#value, input);
      if (input.remaining > 0) throw new Unreadable("bytes are left over");
      this.stale = false;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.stale = true;
      under(error, `property ${property.kind}.${property.name}`);
      report(error.in(""));
    }
    return !this.stale;
  }

  /** @param {Reader} body */
  #readCounts(body) {
    const counts = this.#counts;
    const first = body.varint();
    for (let lane = 0; lane < counts.length; lane++) {
      const zigzag = lane === 0 ? Math.floor(first / 2) : body.varint();
      counts[lane] = (first % 2 === 1 ? 0 : counts[lane]) + (zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2);
      if (Math.abs(counts[lane]) > MAX_COUNT) throw new BadValue("a quantized float's count is over 2^48");
    }
  }

  /**
   * @param {Codec} codec
   * @param {Iterator<number>} counts
   */
  #dequantize(codec, counts) {
    if (codec.round) {
      const value = codec.round((counts.next().value * this.#column.numerator) / this.#column.denominator);
      if (!Number.isFinite(value)) throw new BadValue("a quantized float is infinite");
      return value;
    }
    const struct = codec.zero();
    for (const field of codec.structFields ?? []) struct[field.name] = this.#dequantize(field.codec, counts);
    return struct;
  }
}
