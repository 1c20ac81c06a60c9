import { bridge } from "./bridge.js";
import { operation } from "./inbound.js";
import { isPlain, isTypedArray, toHost } from "./outbound.js";

/** @import { HostValue } from "./bridge.js" */

/** No parameter of the API has its objects deeper inside lists and options than this. */
const MAX_DEPTH = 4;

const attach = operation("api.attacher")();

/**
 * The Java object behind an object of the API.
 * @type {(object: ApiObject) => HostValue}
 */
export let subjectOf;

/**
 * The values of an object's constant properties, as far as they have been read.
 * @type {(object: ApiObject) => unknown[]}
 */
export let constantsOf;

/** @type {(value: object) => value is ApiObject} */
let isApiObject;

/** Host, a handle, or anything else that the API gives. Its members come from api.js. */
export class ApiObject {
  /** @type {HostValue} */
  #subject;
  /** @type {unknown[] | undefined} */
  #constants;

  static {
    subjectOf = (object) => object.#subject;
    constantsOf = (object) => (object.#constants ??= []);
    isApiObject = (value) => #subject in value;
  }

  /** @param {HostValue} subject */
  constructor(subject) {
    this.#subject = subject;
    attach(this, subject);
  }

  toString() {
    return this.constructor.name;
  }
}

/**
 * Like toHost, for an argument that may hold objects of the API, a Date or any iterable.
 * @type {(value: any, depth?: number) => HostValue}
 */
export function toArgument(value, depth = 0) {
  if (typeof value !== "object" || value === null) {
    return toHost(value);
  }
  return isApiObject(value) ? subjectOf(value) : compoundArgument(value, depth);
}

/** @type {(value: any, depth: number) => HostValue} */
function compoundArgument(value, depth) {
  if (value instanceof Date) {
    return value.getTime();
  } else if (depth < MAX_DEPTH && isPlain(value)) {
    const object = bridge.object();
    Object.keys(value).forEach((name) => bridge.put(object, name, toArgument(value[name], depth + 1)));
    return object;
  } else if (depth < MAX_DEPTH && Symbol.iterator in value && !(value instanceof Map) && !isTypedArray(value)) {
    const list = bridge.list();
    for (const element of value) {
      bridge.add(list, toArgument(element, depth + 1));
    }
    return list;
  }
  return toHost(value);
}

/** @type {(object: object, name: string) => string} */
function suggestion(object, name) {
  const declared = Object.getOwnPropertyNames(Object.getPrototypeOf(object));
  const meant = declared.find((known) => known.toLowerCase() === name.toLowerCase());
  if (meant !== undefined) {
    return `: did you mean ${meant}?`;
  }
  return "kind" in object ? `: declare it with ///@ Property ${object.kind} TYPE ${name}` : "";
}

// Only a name that no member has gets this far. A value kept there would be unknown to the host and gone after a reload.
const undeclared = new Proxy(
  {},
  {
    set(_, name, __, object) {
      throw new TypeError(`${object} has no property ${String(name)}${suggestion(object, String(name))}`);
    },
  },
);
Object.setPrototypeOf(ApiObject.prototype, undeclared);
