import { parseAny, stringifyAny } from "./any-json.js";
import { BadValue } from "./errors.js";
import { sendableText } from "./text.js";
/** @import { Reader, Writer } from "./bytes.js" */
/** @import { HStrings } from "./text.js" */

/**
 * Reads, writes and checks one type. `limit` is MaxCollectionSize or 0, and `depth` counts the RefTypes around a value.
 * @typedef {object} Codec
 * @property {() => number} minBytes
 * @property {() => any} zero
 * @property {(input: Reader, limit: number, depth: number) => any} read
 * @property {(out: Writer, value: any, limit: number, depth: number) => unknown} write
 * @property {(number: number) => number} [round] a float's
 * @property {{ name: string, codec: Codec }[]} [structFields] a Struct's
 * @property {Codec} [inner] a nullable's
 * @property {Codec} [element] an array's
 * @property {Codec} [keys] a dictionary's
 * @property {Codec} [values] a dictionary's
 */

/**
 * The codec of each built-in type that has no parts, by name.
 * @param {HStrings} hstrings
 * @returns {Map<string, Codec>}
 */
export function scalars(hstrings) {
  const uint64 = wide("BigUint64", 0n, 2n ** 64n - 1n);
  return new Map([
    [
      "bool",
      codec(
        1,
        false,
        (input) => input.bool(),
        (out, value) => out.uint8(bit(value)),
      ),
    ],
    ["int8", narrow("Int8", 1, -0x80, 0x7f)],
    ["uint8", narrow("Uint8", 1, 0, 0xff)],
    ["int16", narrow("Int16", 2, -0x8000, 0x7fff)],
    ["uint16", narrow("Uint16", 2, 0, 0xffff)],
    ["int32", narrow("Int32", 4, -0x8000_0000, 0x7fff_ffff)],
    ["uint32", narrow("Uint32", 4, 0, 0xffff_ffff)],
    ["int64", wide("BigInt64", -(2n ** 63n), 2n ** 63n - 1n)],
    ["uint64", uint64],
    [
      "ident",
      codec(
        8,
        0,
        (input) => input.ident(),
        (out, value) => out.ident(ident(value)),
      ),
    ],
    ["float32", float("Float32", 4, Math.fround)],
    ["float64", float("Float64", 8, Number)],
    [
      "string",
      codec(
        4,
        "",
        (input) => input.string(),
        (out, value) => out.string(sendableText(value)),
      ),
    ],
    [
      "hstring",
      codec(
        8,
        "",
        (input) => hstrings.text(uint64.read(input, 0, 0)),
        (out, value) => uint64.write(out, hstrings.hash(sendableText(value)), 0, 0),
      ),
    ],
    [
      "any",
      codec(
        4,
        null,
        (input) => parseAny(input.string()),
        (out, value) => out.string(stringifyAny(value)),
      ),
    ],
  ]);
}

/**
 * @param {number} minBytes
 * @param {unknown} zero
 * @param {Codec["read"]} read
 * @param {Codec["write"]} write
 * @returns {Codec}
 */
export const codec = (minBytes, zero, read, write) => ({ minBytes: () => minBytes, zero: () => zero, read, write });

/** @param {unknown} value */
export const ident = (value) => integer(value, 0, Number.MAX_SAFE_INTEGER);

/** @param {unknown} value */
function bit(value) {
  if (typeof value !== "boolean") throw BadValue.expected("true or false", value);
  return value ? 1 : 0;
}

/**
 * @param {unknown} value
 * @param {number} min
 * @param {number} max
 */
function integer(value, min, max) {
  const number = typeof value === "bigint" ? Number(value) : value;
  if (typeof number === "number" && Number.isInteger(number) && number >= min && number <= max) return number;
  throw BadValue.expected(`an integer from ${min} to ${max}`, value);
}

/**
 * @param {"Int8" | "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32"} layout
 * @param {number} size
 * @param {number} min
 * @param {number} max
 */
function narrow(layout, size, min, max) {
  const get = DataView.prototype[`get${layout}`];
  const set = DataView.prototype[`set${layout}`];
  return codec(
    size,
    0,
    (input) => get.call(input.view, input.skip(size), true),
    (out, value) => {
      const at = out.reserve(size);
      set.call(out.view, at, integer(value, min, max), true);
    },
  );
}

/**
 * @param {"BigInt64" | "BigUint64"} layout
 * @param {bigint} min
 * @param {bigint} max
 */
function wide(layout, min, max) {
  const get = DataView.prototype[`get${layout}`];
  const set = DataView.prototype[`set${layout}`];
  return codec(
    8,
    0n,
    (input) => get.call(input.view, input.skip(8), true),
    (out, value) => {
      const exact = Number.isSafeInteger(value) ? BigInt(value) : value;
      if (typeof exact !== "bigint" || exact < min || exact > max) {
        throw BadValue.expected(`a bigint or a safe integer from ${min} to ${max}`, value);
      }
      const at = out.reserve(8);
      set.call(out.view, at, exact, true);
    },
  );
}

/**
 * @param {"Float32" | "Float64"} layout
 * @param {number} size
 * @param {(value: number) => number} round
 */
function float(layout, size, round) {
  const get = DataView.prototype[`get${layout}`];
  const set = DataView.prototype[`set${layout}`];
  const plain = codec(
    size,
    0,
    (input) => {
      const value = get.call(input.view, input.skip(size), true);
      if (!Number.isFinite(value)) throw new BadValue("a float is NaN or infinite");
      return value;
    },
    (out, value) => {
      const rounded = typeof value === "number" || typeof value === "bigint" ? round(Number(value)) : NaN;
      if (!Number.isFinite(rounded)) throw BadValue.expected(`a finite ${layout.toLowerCase()}`, value);
      const at = out.reserve(size);
      set.call(out.view, at, rounded, true);
    },
  );
  return { ...plain, round };
}
