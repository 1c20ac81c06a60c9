// The objects behind ClientCall and the like. Each sort has one prototype, with one function for each declared call.
import { bridge } from "./bridge.js";
import { PROBES } from "./errors.js";
import { fromHost, operation } from "./inbound.js";
import { toHost } from "./outbound.js";

/** @import { HostValue } from "./bridge.js" */

const declaredCalls = operation("calls.declared");
const throwUnknown = operation("calls.unknown");

/** The slots of Bridge.send. */
export const SLOTS = 6;

class Calls {
  /** @type {HostValue} */
  #caller;

  /** @param {HostValue} caller */
  constructor(caller) {
    this.#caller = caller;
  }

  /**
   * @param {string} name
   * @param {HostValue} call
   * @param {boolean} primitive whether every parameter takes a primitive, so that right arguments need no converting
   * @returns {(this: Calls, ...values: unknown[]) => unknown}
   */
  static sender(name, call, primitive) {
    /** @type {(this: Calls, ...values: unknown[]) => unknown} */
    function converting(...values) {
      if (this === undefined || !(#caller in this)) {
        throw new TypeError(`${name} must be called on its call object, as in player.ClientCall.${name}(...)`);
      }
      const answer = values.length > SLOTS ? sendList(this.#caller, call, values) : send(this.#caller, call, values);
      return answer === true ? undefined : fromHost(answer);
    }

    /** @type {(this: Calls, ...values: unknown[]) => unknown} */
    function direct(a, b, c, d, e, f) {
      const answer =
        this !== undefined && bridge.sendPrimitives(this.#caller, call, arguments.length, a, b, c, d, e, f);
      if (answer === true) {
        return undefined;
      }
      return answer === false ? Reflect.apply(converting, this, arguments) : fromHost(answer);
    }

    return primitive ? direct : converting;
  }
}

/** @type {(caller: HostValue, call: HostValue, values: unknown[]) => HostValue} */
function send(caller, call, values) {
  const count = values.length;
  for (let i = 0; i < count; i++) {
    values[i] = toHost(values[i]);
  }
  return bridge.send(caller, call, count, values[0], values[1], values[2], values[3], values[4], values[5]);
}

/** @type {(caller: HostValue, call: HostValue, values: unknown[]) => HostValue} */
function sendList(caller, call, values) {
  const list = bridge.list();
  values.forEach((value) => bridge.add(list, toHost(value)));
  return bridge.sendList(caller, call, list);
}

/**
 * @param {string} route a constant of Route.java
 * @param {string} sort such as "ClientCall"
 * @returns {(caller: HostValue) => object}
 */
export function callObjects(route, sort) {
  class Sort extends Calls {}
  const prototype = Sort.prototype;
  Reflect.deleteProperty(prototype, "constructor");
  Object.defineProperties(prototype, {
    [Symbol.toStringTag]: { value: sort },
    [Symbol.toPrimitive]: { value: () => `[${sort}]` },
  });
  for (const [name, call, primitive] of declaredCalls(route)) {
    Object.defineProperty(prototype, name, { value: Calls.sender(name, call, primitive), enumerable: true });
  }
  // Only a name that is not declared gets this far, so declared ones never pay for the proxy.
  const unknown = new Proxy(Object.create(null), {
    get: (_, name) => (typeof name === "symbol" || PROBES.includes(name) ? undefined : throwUnknown(route, name)),
  });
  Object.freeze(Object.setPrototypeOf(prototype, unknown));
  return (caller) => Object.preventExtensions(new Sort(caller));
}
