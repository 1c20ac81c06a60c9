// Players, areas and entities. Each kind gets a class of its own, with an accessor for each of its properties.
import { arrayView } from "./array-view.js";
import { classOf } from "./api.js";
import { ApiObject, subjectOf } from "./api-object.js";
import { frozen } from "./frozen.js";
import { operations } from "./inbound.js";
import { MapView } from "./map-view.js";
import { toHost } from "./outbound.js";

/** @import { HostValue } from "./bridge.js" */

const property = operations("property", ["declared", "get", "set", "source", "contents", "getter", "setter"]);

/** @satisfies {Record<string, (source: HostValue) => unknown>} */
const readers = {
  array: arrayView,
  map: (source) => new MapView(source),
  value: (source) => frozen(property.contents(source)),
};

export class Handle extends ApiObject {
  #id;
  #kind;

  /**
   * Each property that is more than a primitive, kept for as long as the host holds the same value.
   * @type {{source: HostValue, value: unknown}[] | undefined}
   */
  #lastRead;

  /**
   * @param {HostValue} subject
   * @param {number} id
   * @param {string} kind
   */
  constructor(subject, id, kind) {
    super(subject);
    this.#id = id;
    this.#kind = kind;
  }

  get id() {
    return this.#id;
  }

  get kind() {
    return this.#kind;
  }

  toString() {
    return `${this.#kind}#${this.#id}`;
  }

  toJSON() {
    return { kind: this.#kind, id: this.#id };
  }

  /**
   * @param {number} index among the properties of its kind
   * @param {HostValue} slot
   * @param {"primitive" | keyof typeof readers} shape
   * @returns {PropertyDescriptor & ThisType<Handle>}
   */
  static accessor(index, slot, shape) {
    return {
      get() {
        return shape === "primitive" ? property.get(subjectOf(this), slot) : this.#read(index, slot, readers[shape]);
      },
      set(value) {
        property.set(subjectOf(this), slot, toHost(value));
      },
    };
  }

  /** @type {(index: number, slot: HostValue, reader: (source: HostValue) => unknown) => unknown} */
  #read(index, slot, reader) {
    const known = (this.#lastRead ??= [])[index];
    const source = property.source(subjectOf(this), slot, known?.source);
    if (source === null) {
      return null;
    } else if (source === true) {
      return known.value;
    }
    const value = reader(source);
    this.#lastRead[index] = { source, value };
    return value;
  }
}

/** @type {Map<string, typeof Handle>} */
const kinds = new Map();

/** @type {(subject: HostValue, type: HostValue, family: string, id: number, kind: string) => Handle} */
export function makeHandle(subject, type, family, id, kind) {
  let Kind = kinds.get(kind);
  if (Kind === undefined) {
    Kind = class extends classOf(type, family, Handle) {};
    Object.defineProperty(Kind, "name", { value: kind });
    // These come first in the chain of prototypes, so a declared property hides a built-in member.
    for (const [index, [name, slot, shape, hasIntrinsics]] of property.declared(kind).entries()) {
      const accessor = Handle.accessor(index, slot, shape);
      if (hasIntrinsics) {
        accessor.get = Object.assign(property.getter(slot, index), { fallback: accessor.get });
        accessor.set = Object.assign(property.setter(slot, index), { fallback: accessor.set });
      }
      Object.defineProperty(Kind.prototype, name, accessor);
    }
    kinds.set(kind, Kind);
  }
  return new Kind(subject, id, kind);
}
