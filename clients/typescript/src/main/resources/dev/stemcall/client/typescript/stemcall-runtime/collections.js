// The codecs of arrays, dictionaries and nullables.
import { isPlainObject } from "./any-json.js";
import { BadValue, under } from "./errors.js";
import { codec } from "./scalars.js";
/** @import { Writer } from "./bytes.js" */
/** @import { Codec } from "./scalars.js" */

/** @param {Codec} inner */
export function nullable(inner) {
  const plain = codec(
    1,
    null,
    (input, limit, depth) => (input.bool() ? inner.read(input, limit, depth) : null),
    (out, value, limit, depth) => (value === null ? out.uint8(0) : inner.write(out.uint8(1), value, limit, depth)),
  );
  return { ...plain, inner };
}

/**
 * @param {Codec} element
 * @returns {Codec}
 */
export function array(element) {
  return {
    minBytes: () => 4,
    element,
    zero: () => [],
    read(input, limit, depth) {
      const elements = [];
      for (let left = input.count(element.minBytes(), limit); left > 0; left--) {
        elements.push(element.read(input, limit, depth));
      }
      return elements;
    },
    write(out, value, limit, depth) {
      const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
      if (!isList) throw BadValue.expected("an array", value);
      const elements = /** @type {ArrayLike<unknown>} */ (value);
      writeCount(out, elements.length, limit);
      let i = 0;
      try {
        for (; i < elements.length; i++) element.write(out, elements[i], limit, depth);
      } catch (error) {
        throw under(error, `[${i}]`);
      }
    },
  };
}

/**
 * `uint8[]`, which is a Uint8Array.
 * @param {Codec} uint8
 * @returns {Codec}
 */
export function byteArray(uint8) {
  const oneByOne = array(uint8);
  return {
    minBytes: () => 4,
    element: uint8,
    zero: () => new Uint8Array(0),
    read: (input, limit) => new Uint8Array(input.take(input.count(1, limit))),
    write: (out, value, limit, depth) =>
      value instanceof Uint8Array
        ? writeCount(out, value.length, limit).raw(value)
        : oneByOne.write(out, value, limit, depth),
  };
}

/**
 * @param {Codec} keys
 * @param {Codec} values
 * @returns {Codec}
 */
export function dictionary(keys, values) {
  const keyType = typeof keys.zero();
  return {
    minBytes: () => 4,
    keys,
    values,
    zero: () => new Map(),
    read(input, limit, depth) {
      const count = input.count(keys.minBytes() + values.minBytes(), limit);
      const map = new Map();
      for (let i = 0; i < count; i++) map.set(keys.read(input, limit, depth), values.read(input, limit, depth));
      if (map.size < count) throw new BadValue("a dictionary has a duplicate key");
      return map;
    },
    write(out, value, limit, depth) {
      const pairs = pairsOf(value, keyType);
      writeCount(out, pairs.length, limit);
      const written = new Set();
      for (const [key, entry] of pairs) {
        try {
          keys.write(out, key, limit, depth);
          // 1 and 1n are two keys to a Map and one on the wire, as are two texts that differ in half a surrogate pair.
          const spelling = String(key).toWellFormed();
          if (written.has(spelling)) throw new BadValue("two keys are the same");
          written.add(spelling);
          values.write(out, entry, limit, depth);
        } catch (error) {
          throw under(error, `[${String(key).slice(0, 40)}]`);
        }
      }
    },
  };
}

/**
 * A plain object's keys are always text, so there "7" and "true" stand for what they spell.
 * @param {unknown} value
 * @param {string} keyType
 * @returns {[unknown, unknown][]}
 */
function pairsOf(value, keyType) {
  if (value instanceof Map) return [...value];
  if (!isPlainObject(value)) throw BadValue.expected("a Map or a plain object", value);
  return Object.entries(value).map(([key, entry]) => {
    if (keyType === "string") return [key, entry];
    if (key === "true" || key === "false") return [key === "true", entry];
    return [/^-?\d{1,20}$/.test(key) ? BigInt(key) : key, entry];
  });
}

/**
 * @param {Writer} out
 * @param {number} count
 * @param {number} limit
 */
function writeCount(out, count, limit) {
  if (limit > 0 && count > limit) {
    throw new BadValue(`a collection of ${count} is over MaxCollectionSize ${limit}`, "TooLarge");
  }
  return out.uint32(count);
}

/**
 * Compares two decoded values of one type.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function sameValue(a, b) {
  if (a === null || b === null || typeof a !== "object" || typeof b !== "object") return a === b;
  if (a instanceof Map) return sameValue([...a], [...b]);
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && sameValue(a[key], b[key]))
  );
}
