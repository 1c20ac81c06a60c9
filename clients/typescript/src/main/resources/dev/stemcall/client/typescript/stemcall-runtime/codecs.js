import { MAX_DEPTH, isPlainObject } from "./any-json.js";
import { array, byteArray, dictionary, nullable } from "./collections.js";
import { BadValue, under } from "./errors.js";
import { codec, scalars } from "./scalars.js";
/** @import { ContractJson, FieldJson, TypeJson } from "./api.js" */
/** @import { Codec } from "./scalars.js" */
/** @import { HStrings } from "./text.js" */

/** @typedef {{ name: string, codec: Codec }} Field */

/** The codecs of one contract's types. */
export class Codecs {
  #named;

  /**
   * @param {ContractJson} contract
   * @param {HStrings} hstrings
   */
  constructor({ enums, records }, hstrings) {
    this.#named = scalars(hstrings);
    for (const type of enums) this.#named.set(type.name, enumeration(type, this.of(type.base)));
    // Records may hold each other, so all are named before any has its fields.
    const fields = records.map(() => /** @type {Field[]} */ ([]));
    records.forEach((type, i) => this.#named.set(type.name, record(type.name, type.struct, fields[i])));
    records.forEach((type, i) => fields[i].push(...this.fields(type.fields)));
  }

  /**
   * @param {TypeJson} type
   * @returns {Codec}
   */
  of(type) {
    if (typeof type === "string") {
      const named = this.#named.get(type);
      if (!named) throw new TypeError(`The contract lacks the type ${type}`);
      return named;
    }
    if ("nullable" in type) return nullable(this.of(type.nullable));
    if ("key" in type) return dictionary(this.of(type.key), this.of(type.value));
    return (type.array === "uint8" ? byteArray : array)(this.of(type.array));
  }

  /**
   * @param {FieldJson[]} fields
   * @returns {Field[]}
   */
  fields(fields) {
    return fields.map(({ name, type }) => ({ name, codec: this.of(type) }));
  }
}

/**
 * @param {ContractJson["enums"][number]} type
 * @param {Codec} base
 */
function enumeration({ name, members }, base) {
  const exact = typeof base.zero() === "bigint" ? BigInt : Number;
  const numbers = new Map(members.map((member) => [member.name, exact(member.number)]));
  const names = new Map(members.map((member) => [exact(member.number), member.name]));
  return codec(
    base.minBytes(),
    members[0].name,
    (input) => {
      const member = names.get(base.read(input, 0, 0));
      if (member === undefined) throw new BadValue(`a number is not a member of ${name}`);
      return member;
    },
    (out, value) => {
      if (!numbers.has(value))
        throw BadValue.expected(`a member of ${name} (${[...numbers.keys()].join(", ")})`, value);
      base.write(out, numbers.get(value), 0, 0);
    },
  );
}

/**
 * @param {string} name
 * @param {boolean} struct
 * @param {Field[]} fields filled in before the first use
 * @returns {Codec}
 */
function record(name, struct, fields) {
  let minBytes = 0;
  /** @type {object | undefined} */
  let blank;
  const zero = () => Object.fromEntries(fields.map((field) => [field.name, field.codec.zero()]));
  /** @param {number} depth */
  const deeper = (depth) => {
    if (!struct && depth === MAX_DEPTH) throw new BadValue(`RefTypes are nested over ${MAX_DEPTH} deep`);
    return struct ? depth : depth + 1;
  };
  return {
    minBytes: () => (minBytes ||= fields.reduce((sum, field) => sum + field.codec.minBytes(), 0)),
    zero,
    structFields: struct ? fields : undefined,
    read(input, limit, depth) {
      const inside = deeper(depth);
      // A copy of a blank owns every field already, so that assigning one named __proto__ sets just that field.
      const value = /** @type {Record<string, unknown>} */ ({ ...(blank ??= zero()) });
      for (const field of fields) value[field.name] = field.codec.read(input, limit, inside);
      return value;
    },
    write(out, value, limit, depth) {
      if (typeof value !== "object" || value === null) throw BadValue.expected(name, value);
      const inside = deeper(depth);
      for (const field of fields) {
        try {
          field.codec.write(out, value[field.name], limit, inside);
        } catch (error) {
          throw under(error, `.${field.name}`);
        }
      }
      // Other fields would be lost, and are likely a typo. An instance of a class, such as an engine's vector, may have more.
      const keys = isPlainObject(value) ? Object.keys(value) : [];
      if (keys.length > fields.length) {
        throw new BadValue(`${name} has no field ${keys.find((key) => fields.every((field) => field.name !== key))}`);
      }
    },
  };
}
