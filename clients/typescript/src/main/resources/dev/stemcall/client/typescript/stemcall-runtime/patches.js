// Values of the Variable form: whole, or as operations on an array or a dictionary.
import { joined } from "./bytes.js";
import { BadValue } from "./errors.js";
import { PatchOp } from "./frames.js";
/** @import { Reader } from "./bytes.js" */
/** @import { Codec } from "./scalars.js" */

/** A value breaks the rules of its type here, as an enum member from a newer host does. The frame may be sound. */
export class Unreadable extends BadValue {}

/**
 * @param {Codec} codec
 * @param {Reader} input
 */
export function readValue(codec, input) {
  try {
    return codec.read(input, 0, 0);
  } catch (error) {
    throw error instanceof BadValue ? new Unreadable(error.message, error.code) : error;
  }
}

/**
 * Applies the operations that fill the reader.
 * @param {Codec} codec
 * @param {any} value may be changed in place
 * @param {Reader} input
 */
export function patched(codec, value, input) {
  const { element, keys, values } = codec.inner ?? codec;
  while (input.remaining > 0) {
    const operation = input.uint8();
    if (operation === PatchOp.Whole) {
      value = readValue(codec, input);
    } else if (value === null) {
      throw new BadValue("a patch is for a value that is null");
    } else if (operation === PatchOp.Splice && element) {
      value = spliced(element, value, input);
    } else if (operation === PatchOp.Put && keys && values) {
      value.set(readValue(keys, input), readValue(values, input));
    } else if (operation === PatchOp.Delete && keys) {
      if (!value.delete(readValue(keys, input))) throw new BadValue("a patch deletes a key that is missing");
    } else {
      throw new BadValue("a patch has an operation that its type doesn't take");
    }
  }
  return value;
}

/**
 * @param {Codec} element
 * @param {unknown[] | Uint8Array} array
 * @param {Reader} input
 */
function spliced(element, array, input) {
  const [index, removed, added] = [input.varint(), input.varint(), input.varint()];
  if (index + removed > array.length || added > input.remaining) throw new BadValue("a splice is out of range");
  if (removed === added) {
    for (let i = 0; i < added; i++) array[index + i] = readValue(element, input);
    return array;
  }
  if (array instanceof Uint8Array) {
    return joined([array.subarray(0, index), input.take(added), array.subarray(index + removed)]);
  }
  const elements = Array.from({ length: added }, () => readValue(element, input));
  return array.slice(0, index).concat(elements, array.slice(index + removed));
}
