import { dictionaryPrototype } from "./dictionary.js";
import { isPlain } from "./outbound.js";

/** @returns {never} */
function refuse() {
  throw new TypeError("this Map is frozen: assign a changed copy instead");
}

/**
 * Makes a value that was just unpacked unchangeable at every depth, since a change to it would be lost.
 * @param {any} value
 * @returns {any}
 */
export function frozen(value) {
  if (typeof value !== "object" || value === null) {
    return value;
  } else if (value instanceof Uint8Array) {
    // A typed array can't be frozen.
    return Object.freeze(Array.from(value));
  } else if (value instanceof Map) {
    value.forEach((item, key) => value.set(key, frozen(item)));
    Object.defineProperties(value, { set: { value: refuse }, delete: { value: refuse }, clear: { value: refuse } });
    Object.setPrototypeOf(value, dictionaryPrototype);
  } else if (isPlain(value)) {
    const names = Object.keys(value);
    for (let i = 0; i < names.length; i++) {
      const name = names[i];
      if (typeof value[name] === "object") {
        value[name] = frozen(value[name]);
      }
    }
  } else if (!Array.isArray(value)) {
    return value;
  } else {
    for (let i = 0; i < value.length; i++) {
      value[i] = frozen(value[i]);
    }
  }
  return Object.freeze(value);
}
