// Makes a class for each type of the API, from the description that ApiOperations.java gives.
import { ApiObject, constantsOf, subjectOf, toArgument } from "./api-object.js";
import { bridge } from "./bridge.js";
import { SLOTS, callObjects } from "./calls.js";
import { frozen } from "./frozen.js";
import { fromHost, needsPlace, operations, promise } from "./inbound.js";
import { toHost } from "./outbound.js";
import { update } from "./storage.js";

/** @import { HostValue } from "./bridge.js" */

/**
 * `dataPlaces` has a bit for each argument that holds no objects of the API. A member that gives calls has a route.
 * @typedef {[binding: HostValue, name: string, sort: "method" | "getter" | "list" | "constant" | "variable", dataPlaces: number,
 *   isFrozen: boolean, route: string, routeName: string]} Member
 * @typedef {(subject: HostValue, ...values: any[]) => unknown} Method
 */

const api = operations("api", ["host", "members", "read", "write", "listGetter"]);

/** @type {Record<string, Record<string, Method> | undefined>} */
const BOUND_BY_HAND = { Storage: { update } };

/** @type {Map<string, (caller: HostValue) => object>} */
const routes = new Map();

/** @type {Map<string, typeof ApiObject>} */
const classes = new Map();

/**
 * What is left to do with a result once it is unpacked.
 * @type {(member: Member) => (value: any) => unknown}
 */
function finisher([, , , , isFrozen, route, routeName]) {
  if (route === "") {
    return isFrozen ? frozen : (value) => value;
  }
  const wrap = routes.get(route) ?? callObjects(route, routeName);
  routes.set(route, wrap);
  return wrap;
}

/** @type {(dataPlaces: number, place: number, value: unknown) => HostValue} */
function argument(dataPlaces, place, value) {
  return (dataPlaces >> Math.min(place, SLOTS - 1)) & 1 ? toHost(value) : toArgument(value);
}

/** @type {(member: Member) => Method} */
function method(member) {
  const [binding, , , dataPlaces] = member;
  const finish = finisher(member);
  return (subject, ...values) => {
    let count = values.length;
    while (count > 0 && values[count - 1] === undefined) {
      count--;
    }
    for (let i = 0; i < count; i++) {
      values[i] = argument(dataPlaces, i, values[i]);
    }
    const first = count > SLOTS ? hostList(values, count) : values[0];
    const result = bridge.invoke(binding, subject, count, first, values[1], values[2], values[3], values[4], values[5]);
    // Recording the script's place costs time for each frame, so it is done as near to the script as possible.
    return needsPlace(result) ? promise(result[1], new Error()) : finish(fromHost(result));
  };
}

/** @type {(values: HostValue[], count: number) => HostValue} */
function hostList(values, count) {
  const list = bridge.list();
  values.slice(0, count).forEach((value) => bridge.add(list, value));
  return list;
}

/**
 * Only a handle's methods need their object, so `const { sleep } = Host` works.
 * @type {(run: Method, isHandle: boolean) => PropertyDescriptor & ThisType<ApiObject>}
 */
function methodDescriptor(run, isHandle) {
  if (isHandle) {
    return {
      value(/** @type {unknown[]} */ ...values) {
        return run(subjectOf(this), ...values);
      },
    };
  }
  return {
    get() {
      const subject = subjectOf(this);
      return (/** @type {unknown[]} */ ...values) => run(subject, ...values);
    },
  };
}

/** @type {(member: Member, slot: number) => PropertyDescriptor & ThisType<ApiObject>} */
function propertyDescriptor(member, slot) {
  const [binding, , sort, dataPlaces] = member;
  const finish = finisher(member);
  /** @type {(this: ApiObject) => unknown} */
  function get() {
    return finish(api.read(binding, subjectOf(this)));
  }
  /** @type {(this: ApiObject) => unknown} */
  function getOnce() {
    return (constantsOf(this)[slot] ??= get.call(this));
  }
  /** @type {(this: ApiObject, value: unknown) => void} */
  function set(value) {
    api.write(binding, subjectOf(this), argument(dataPlaces, 0, value));
  }
  if (sort === "list") {
    return { get: Object.assign(api.listGetter(binding, slot), { fallback: get }) };
  }
  return sort === "variable" ? { get, set } : { get: sort === "constant" ? getOnce : get };
}

/**
 * The class of a type. A member that the base class has already stays as it is.
 * @template {new (...values: any[]) => ApiObject} Base
 * @param {HostValue} type
 * @param {string} name
 * @param {Base} base
 * @returns {Base}
 */
export function classOf(type, name, base) {
  let known = classes.get(name);
  if (known === undefined) {
    known = class extends base {};
    Object.defineProperty(known, "name", { value: name });
    const isHandle = !Object.is(base, ApiObject);
    /** @type {Record<string, number>} */
    const slots = { constant: 0, list: 0, getter: 0, variable: 0 };
    for (const member of /** @type {Member[]} */ (api.members(type))) {
      const [, memberName, sort] = member;
      if (!Object.hasOwn(base.prototype, memberName)) {
        const descriptor =
          sort === "method" ? methodDescriptor(method(member), isHandle) : propertyDescriptor(member, slots[sort]++);
        Object.defineProperty(known.prototype, memberName, descriptor);
      }
    }
    for (const [memberName, run] of Object.entries(BOUND_BY_HAND[name] ?? {})) {
      Object.defineProperty(known.prototype, memberName, methodDescriptor(run, isHandle));
    }
    classes.set(name, known);
  }
  return /** @type {any} */ (known);
}

/** @type {(subject: HostValue, type: HostValue, name: string) => ApiObject} */
export function makeObject(subject, type, name) {
  return new (classOf(type, name, ApiObject))(subject);
}

const [host, hostType] = api.host();
export const Host = makeObject(host, hostType, "Host");
