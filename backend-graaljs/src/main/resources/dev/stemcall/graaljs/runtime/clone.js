import { ApiObject } from "./api-object.js";
import { setField } from "./inbound.js";
import { className, isTypedArray } from "./outbound.js";

const UNCLONEABLE = [ApiObject, Promise, WeakMap, WeakSet, WeakRef];

/**
 * A deep copy, which is how a script gets a changeable value out of a property.
 * @param {unknown} value
 */
export function structuredClone(value) {
  return clone(value, new Map());
}

/** @type {(value: any, copies: Map<unknown, unknown>) => any} */
function clone(value, copies) {
  if (typeof value === "function" || typeof value === "symbol" || UNCLONEABLE.some((type) => value instanceof type)) {
    const what = typeof value === "object" ? `an instance of ${className(value)}` : `a ${typeof value}`;
    throw Object.assign(new Error(`${what} can't be cloned`), { name: "DataCloneError" });
  } else if (typeof value !== "object" || value === null) {
    return value;
  } else if (copies.has(value)) {
    return copies.get(value);
  }
  const copy = shell(value, copies);
  copies.set(value, copy);
  if (value instanceof Map) {
    value.forEach((item, key) => copy.set(clone(key, copies), clone(item, copies)));
  } else if (value instanceof Set) {
    value.forEach((item) => copy.add(clone(item, copies)));
  } else if (!isTypedArray(value)) {
    Object.keys(value).forEach((name) => setField(copy, name, clone(value[name], copies)));
  }
  return copy;
}

/**
 * An object of the same sort, without its members.
 * @type {(value: any, copies: Map<unknown, unknown>) => any}
 */
function shell(value, copies) {
  if (Array.isArray(value)) {
    return new Array(value.length);
  } else if (value instanceof Map) {
    return new Map();
  } else if (value instanceof Set) {
    return new Set();
  } else if (value instanceof Date || value instanceof RegExp) {
    return Reflect.construct(value.constructor, [value]);
  } else if (value instanceof ArrayBuffer) {
    return value.slice(0);
  } else if (ArrayBuffer.isView(value)) {
    const length = isTypedArray(value) ? value.length : value.byteLength;
    return Reflect.construct(value.constructor, [clone(value.buffer, copies), value.byteOffset, length]);
  } else if (value instanceof Error) {
    return Object.setPrototypeOf(new Error(value.message), Object.getPrototypeOf(value));
  }
  return {};
}
