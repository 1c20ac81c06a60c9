import { bridge } from "./bridge.js";
import { requireFunction } from "./errors.js";
import { fromHost, operation } from "./inbound.js";
import { toHost } from "./outbound.js";
import { adapt } from "./steps.js";

/** @import { HostValue } from "./bridge.js" */

const updateAll = operation("storage.update");

/**
 * `Host.storage.update`, which is bound by hand because it takes a function.
 * @type {(storage: HostValue, keys: unknown, change: unknown) => Promise<unknown>}
 */
export function update(storage, keys, change) {
  requireFunction("the second argument of storage.update", change);
  // Made here, while the script's line is still on the stack.
  const misuse = new TypeError("the function given to storage.update must not be async");
  const single = typeof keys === "string";
  /** @type {unknown[]} */
  const thrown = [];
  /** @param {HostValue} packed */
  const attempt = (packed) => {
    try {
      const old = fromHost(packed);
      const changed = change(single ? old[0] : old);
      if (changed instanceof Promise) {
        throw misuse;
      }
      return toHost(single ? [changed] : changed);
    } catch (error) {
      thrown.push(error);
      return null;
    }
  };
  return adapt(
    updateAll(storage, toHost(single ? [keys] : keys), bridge.hold(attempt)),
    (values) => (single ? values[0] : values),
    (error) => (thrown.length > 0 ? thrown[0] : error),
  );
}
