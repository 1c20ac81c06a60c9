import { isPlainObject } from "./any-json.js";
/** @import { HooksOf, Traffic } from "./api.js" */
/** @import { CallError } from "./errors.js" */

/** @typedef {Required<HooksOf<any, any, any, any>>} Hooks */

const HOOKS = [
  "ready",
  "appear",
  "vanish",
  "change",
  "place",
  "member",
  "link",
  "failed",
  "traffic",
  "reconnecting",
  "closed",
];

/** The application's handlers and hooks. What they throw is logged, and never reaches the runtime. */
export class Callbacks {
  #client;
  #on;
  #closed = false;

  /**
   * @param {Record<string, any>} client
   * @param {Partial<Hooks>} on
   */
  constructor(client, on) {
    const unknown = isPlainObject(on) && Object.keys(on).find((name) => !HOOKS.includes(name));
    if (unknown) throw new TypeError(`There is no hook on.${unknown}. The hooks are ${HOOKS.join(", ")}`);
    this.#client = client;
    this.#on = on;
  }

  /**
   * The handler of a call, which may be a method of a class. What every object inherits, such as `toString`, is none.
   * @param {string} name
   * @returns {((...values: unknown[]) => unknown) | null}
   */
  handler(name) {
    if (this.#closed) return null;
    const handler = this.#client[name];
    const inherited =
      name in Object.prototype &&
      !Object.hasOwn(this.#client, name) &&
      (name === "constructor" || handler === Reflect.get(Object.prototype, name));
    return typeof handler === "function" && !inherited ? handler.bind(this.#client) : null;
  }

  /**
   * @template {keyof Hooks} Name
   * @param {Name} name
   * @param {Parameters<Hooks[Name]>} values
   */
  fire(name, ...values) {
    if (this.#closed) return;
    this.#closed = name === "closed";
    const hook = this.#on[name];
    try {
      if (hook) Reflect.apply(hook, this.#on, values);
    } catch (error) {
      console.error(`on.${name} failed:`, error);
    }
  }

  /** @param {CallError} error one that no promise carries */
  report(error) {
    if (this.#on.failed) this.fire("failed", error);
    else console.warn(error.message);
  }

  /**
   * @param {Traffic["direction"]} direction
   * @param {Traffic["frame"]} frame
   * @param {string} name
   * @param {number} bytes
   * @param {unknown[]} values
   */
  trace(direction, frame, name, bytes, values, object = 0) {
    if (this.#on.traffic) this.fire("traffic", { direction, frame, name, bytes, values, object, error: null });
  }

  /**
   * @param {Traffic["direction"]} direction
   * @param {CallError} error
   */
  traceFail(direction, error) {
    this.fire("traffic", { direction, frame: "Fail", name: error.call, bytes: 0, values: [], object: 0, error });
  }
}
