// The globals that scripts have besides ECMAScript's own. GraalJS itself supplies TextEncoder and TextDecoder.
import "./web.js";
import { bridge } from "./bridge.js";
import { structuredClone } from "./clone.js";
import { requireFunction } from "./errors.js";
import { operations } from "./inbound.js";
import { format } from "./show.js";
import { timers } from "./time.js";

const system = operations("system", ["log", "now"]);

/** @type {(level: string) => (...values: unknown[]) => void} */
const logger =
  (level) =>
  (...values) => {
    system.log(level, format(values));
  };

const globals = {
  console: {
    debug: logger("DEBUG"),
    log: logger("INFO"),
    info: logger("INFO"),
    warn: logger("WARN"),
    error: logger("ERROR"),
    /** @type {(condition: unknown, ...values: unknown[]) => void} */
    assert(condition, ...values) {
      if (!condition) {
        system.log("ERROR", `Assertion failed ${format(values)}`.trim());
      }
    },
  },
  ...timers,
  /** @param {unknown} action */
  queueMicrotask(action) {
    requireFunction("the argument of queueMicrotask", action);
    Promise.resolve().then(() => action());
  },
  structuredClone,
  performance: { now: () => system.now() },
};

for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

Reflect.get(globalThis, "Graal").setUnhandledPromiseRejectionHandler((/** @type {unknown} */ error) => {
  bridge.unhandled(error);
});
Reflect.deleteProperty(globalThis, "Graal");
