// The globals that scripts have besides ECMAScript's own. GraalJS itself supplies TextEncoder and TextDecoder.
import "./web.js";
import { bridge } from "./bridge.js";
import { structuredClone } from "./clone.js";
import { entry } from "./entry.js";
import { requireFunction } from "./errors.js";
import { operations } from "./inbound.js";
import { format } from "./show.js";

/** @import { HostValue } from "./bridge.js" */

const system = operations("system", ["log", "now", "after", "every", "cancel"]);

/** @type {Map<unknown, HostValue>} */
const timers = new Map();
let lastTimer = 0;

/** @type {(repeats: boolean, action: unknown, millis: unknown, values: unknown[]) => number} */
function startTimer(repeats, action, millis, values) {
  requireFunction("a timer's first argument", action);
  const id = ++lastTimer;
  const fire = () => {
    if (!repeats) {
      timers.delete(id);
    }
    return action(...values);
  };
  const start = repeats ? system.every : system.after;
  const delay = Math.max(Number(millis) || 0, repeats ? 1 : 0);
  timers.set(id, start(delay, bridge.hold(entry(fire, 0, false, false)), bridge.hold(action)));
  return id;
}

/** @param {unknown} id */
function clearTimer(id) {
  if (timers.has(id)) {
    system.cancel(timers.get(id));
    timers.delete(id);
  }
}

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
  /** @type {(action: unknown, millis?: unknown, ...values: unknown[]) => number} */
  setTimeout: (action, millis, ...values) => startTimer(false, action, millis, values),
  /** @type {(action: unknown, millis?: unknown, ...values: unknown[]) => number} */
  setInterval: (action, millis, ...values) => startTimer(true, action, millis, values),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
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
