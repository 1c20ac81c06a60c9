// An array property, as an Array whose elements stay in the host.
import { equal } from "./equal.js";
import { frozen } from "./frozen.js";
import { operation } from "./inbound.js";
import { toHost } from "./outbound.js";

/** @import { HostValue } from "./bridge.js" */

const sizeOf = operation("list.size");
const elementAt = operation("list.get");
const identityAt = operation("list.identity");
const setElement = operation("list.set");
const replaceRange = operation("list.replace");

/** @type {WeakMap<object, Elements>} */
const views = new WeakMap();

/** The traps of one view. */
class Elements {
  /**
   * Keeps `view[0] === view[0]`.
   * @type {Map<HostValue, unknown>}
   */
  #unpacked = new Map();

  /**
   * The elements that this view has given out. One that is put back, as by a sort or a swap, stays the same object.
   * @type {WeakSet<any>}
   */
  #given = new WeakSet();

  /** @param {HostValue} list */
  constructor(list) {
    this.list = list;
  }

  /** @returns {number} */
  get length() {
    return sizeOf(this.list);
  }

  /** @param {number} index */
  at(index) {
    const identity = identityAt(this.list, index);
    if (identity === null) {
      return elementAt(this.list, index);
    } else if (!this.#unpacked.has(identity)) {
      this.#forgetRemoved();
      const element = frozen(elementAt(this.list, index));
      this.#given.add(element);
      this.#unpacked.set(identity, element);
    }
    return this.#unpacked.get(identity);
  }

  /** @type {(index: number, item: unknown) => void} */
  #recognize(index, item) {
    if (this.#given.has(item)) {
      this.#forgetRemoved();
      this.#unpacked.set(identityAt(this.list, index), item);
    }
  }

  #forgetRemoved() {
    const length = this.length;
    if (this.#unpacked.size > 2 * length) {
      const present = new Set(Array.from({ length }, (_, index) => identityAt(this.list, index)));
      this.#unpacked = new Map([...this.#unpacked].filter(([identity]) => present.has(identity)));
    }
  }

  /**
   * @param {number} start
   * @param {number} count
   * @param {unknown[]} items
   */
  replace(start, count, items) {
    replaceRange(this.list, start, count, toHost(items));
    items.forEach((item, offset) => this.#recognize(start + offset, item));
  }

  /** @type {(target: unknown[], key: string | symbol, view: unknown) => unknown} */
  get(target, key, view) {
    const index = indexOf(key);
    if (index >= 0) {
      return index < this.length ? this.at(index) : undefined;
    }
    return key === "length" ? this.length : Reflect.get(Object.hasOwn(methods, key) ? methods : target, key, view);
  }

  /** @type {(target: unknown[], key: string | symbol, value: any) => boolean} */
  set(_, key, value) {
    const [index, length] = [indexOf(key), this.length];
    if (key === "length" && Number.isInteger(value) && value >= 0 && value <= length) {
      this.replace(value, length - value, []);
    } else if (index === length) {
      this.replace(length, 0, [value]);
    } else if (index >= 0 && index < length) {
      setElement(this.list, index, toHost(value));
      this.#recognize(index, value);
    } else {
      throw new RangeError(
        `can't set ${String(key)} of an array property of length ${length}: it can't have gaps or named fields`,
      );
    }
    return true;
  }

  /** @type {(target: unknown[], key: string | symbol) => boolean} */
  has(target, key) {
    return indexOf(key) >= 0 ? indexOf(key) < this.length : key in target;
  }

  ownKeys() {
    return [...Array.from({ length: this.length }, (_, index) => String(index)), "length"];
  }

  /** @type {(target: unknown[], key: string | symbol) => PropertyDescriptor | undefined} */
  getOwnPropertyDescriptor(_, key) {
    const index = indexOf(key);
    if (index >= 0 && index < this.length) {
      return { value: this.at(index), writable: true, enumerable: true, configurable: true };
    }
    return key === "length" ? { value: this.length, writable: true } : undefined;
  }

  /** @returns {never} */
  deleteProperty() {
    throw new TypeError("an array property can't have gaps: remove an element with splice");
  }

  defineProperty() {
    return false;
  }

  preventExtensions() {
    return false;
  }
}

/** @param {string | symbol} key */
function indexOf(key) {
  return typeof key === "string" && String(Number(key) >>> 0) === key ? Number(key) : -1;
}

/** @param {unknown[]} view */
function elementsOf(view) {
  return /** @type {Elements} */ (views.get(view));
}

/**
 * Finds the item itself, or else an element with the same contents.
 * @type {(view: unknown[], method: Function, item: unknown, from: unknown[]) => number}
 */
function search(view, method, item, from) {
  const index = method.call(view, item, ...from);
  if (index >= 0 || typeof item !== "object") {
    return index;
  }
  const matches = view.map((element) => equal(element, item));
  return method.call(matches, true, ...from);
}

/**
 * Array's own would leave gaps on the way, or half a change behind a bad element, and would not find what was copied in.
 * @type {Record<string, (this: unknown[], ...values: any[]) => unknown>}
 */
const methods = {
  indexOf(item, ...from) {
    return search(this, Array.prototype.indexOf, item, from);
  },
  lastIndexOf(item, ...from) {
    return search(this, Array.prototype.lastIndexOf, item, from);
  },
  includes(item, ...from) {
    return this.indexOf(item, ...from) >= 0;
  },
  push(...items) {
    elementsOf(this).replace(this.length, 0, items);
    return this.length;
  },
  unshift(...items) {
    elementsOf(this).replace(0, 0, items);
    return this.length;
  },
  pop() {
    return this.splice(-1, 1)[0];
  },
  shift() {
    return this.splice(0, 1)[0];
  },
  splice(...values) {
    const length = this.length;
    const from = Math.trunc(values[0]) || 0;
    const start = from < 0 ? Math.max(length + from, 0) : Math.min(from, length);
    const count = values.length === 1 ? length : Math.max(Math.trunc(values[1]) || 0, 0);
    const removed = this.slice(start, start + count);
    elementsOf(this).replace(start, removed.length, values.slice(2));
    return removed;
  },
};

/**
 * @param {HostValue} list
 * @returns {unknown[]}
 */
export function arrayView(list) {
  const elements = new Elements(list);
  const view = new Proxy([], elements);
  views.set(view, elements);
  return view;
}
