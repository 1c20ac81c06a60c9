// Host to script: unpacks what Packer.java made.
import { bridge } from "./bridge.js";
import { adopt } from "./errors.js";
import { apiPromise } from "./steps.js";

/** @import { HostValue } from "./bridge.js" */

// The tags of Packer.Tag, in its order.
const [ARRAY, RECORD, OBJECT, MAP, BIGINT, BYTES, PROMISE, ERROR, OPAQUE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** @type {string[][]} */
const fieldNames = [];

/**
 * @param {HostValue} value
 * @returns {any}
 */
export function fromHost(value) {
  if (typeof value !== "object") {
    return value;
  }
  // Java's null equals null, but is not the same value.
  return Array.isArray(value) ? unpack(value) : (value ?? null);
}

/**
 * @param {HostValue[]} packed
 * @returns {unknown}
 */
function unpack(packed) {
  const length = packed.length;
  switch (packed[0]) {
    case ARRAY: {
      const elements = [];
      for (let i = 1; i < length; i++) {
        elements[i - 1] = fromHost(packed[i]);
      }
      return elements;
    }
    case RECORD: {
      const names = (fieldNames[packed[1]] ??= fromHost(bridge.fieldNames(packed[1])));
      const record = {};
      for (let i = 2; i < length; i++) {
        setField(record, names[i - 2], fromHost(packed[i]));
      }
      return record;
    }
    case OBJECT: {
      const object = table();
      for (let i = 1; i < length; i += 2) {
        setField(object, packed[i], fromHost(packed[i + 1]));
      }
      return object;
    }
    case MAP: {
      const map = new Map();
      for (let i = 1; i < length; i += 2) {
        map.set(fromHost(packed[i]), fromHost(packed[i + 1]));
      }
      return map;
    }
    case BIGINT:
      return BigInt(packed[1]);
    case BYTES:
      return new Uint8Array(new ArrayBuffer(packed[1]).slice(0));
    case PROMISE:
      return promise(packed[1], packed[2] ? new Error() : undefined);
    case ERROR:
      throw adopt(new Error(), packed);
    case OPAQUE:
      return packed[1];
    default:
      throw new Error(`unknown tag ${packed[0]}`);
  }
}

/**
 * An empty object for keys that a client may have chosen. GraalJS keeps an object whose first key is an index as a hash
 * table. Any other gets a hidden class for each new key, in a table of the whole context that colliding keys would clog.
 * @returns {Record<string, unknown>}
 */
function table() {
  /** @type {Record<string, unknown>} */
  const object = {};
  object[0] = null;
  delete object[0];
  return object;
}

/**
 * Assigns a field, even one that a plain assignment would take for the prototype.
 * @param {Record<string, unknown>} object
 * @param {string} name
 * @param {unknown} value
 */
export function setField(object, name, value) {
  if (name === "__proto__") {
    Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
  } else {
    object[name] = value;
  }
}

/**
 * Whether it is a packed promise that may fail.
 * @param {HostValue} value
 */
export function needsPlace(value) {
  return Array.isArray(value) && value[0] === PROMISE && value[2];
}

/**
 * @param {HostValue} future
 * @param {Error} [place] marks the script's line, in case the future fails
 * @returns {Promise<unknown>}
 */
export function promise(future, place) {
  const [promise, settle] = apiPromise(fromHost, place);
  fromHost(bridge.whenDone(future, settle));
  return promise;
}

/**
 * One of the host's operations, as a function that takes host values and gives a script value.
 * @param {string} name
 * @returns {(a?: HostValue, b?: HostValue, c?: HostValue, d?: HostValue) => any}
 */
export function operation(name) {
  const found = bridge.operation(name);
  return (a, b, c, d) => fromHost(bridge.run(found, a, b, c, d));
}

/**
 * Several operations of one group, by name.
 * @template {string} Name
 * @param {string} group
 * @param {Name[]} names
 * @returns {Record<Name, ReturnType<typeof operation>>}
 */
export function operations(group, names) {
  return /** @type {any} */ (Object.fromEntries(names.map((name) => [name, operation(`${group}.${name}`)])));
}
