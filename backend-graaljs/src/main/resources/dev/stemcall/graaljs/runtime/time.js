// Timers, and a date that tests can move.
import { bridge } from "./bridge.js";
import { entry } from "./entry.js";
import { requireFunction } from "./errors.js";
import { operations } from "./inbound.js";

const time = operations("time", ["after", "every", "cancel", "isManual", "offset"]);
const SystemDate = Date;

/** @type {(repeats: boolean, action: unknown, millis: unknown, values: unknown[]) => number} */
function startTimer(repeats, action, millis, values) {
  requireFunction("a timer's first argument", action);
  const fire = () => action(...values);
  const start = repeats ? time.every : time.after;
  const delay = Math.max(Number(millis) || 0, repeats ? 1 : 0);
  return start(delay, bridge.hold(entry(fire, 0, false, false)), bridge.hold(action));
}

/** @param {unknown} id */
function clearTimer(id) {
  if (typeof id === "number") {
    time.cancel(id);
  }
}

export const timers = {
  /** @type {(action: unknown, millis?: unknown, ...values: unknown[]) => number} */
  setTimeout: (action, millis, ...values) => startTimer(false, action, millis, values),
  /** @type {(action: unknown, millis?: unknown, ...values: unknown[]) => number} */
  setInterval: (action, millis, ...values) => startTimer(true, action, millis, values),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
};

function installMovableDate() {
  const systemNow = SystemDate.now;
  SystemDate.now = () => systemNow() + time.offset();
  const movable = new Proxy(SystemDate, {
    apply: () => new SystemDate(SystemDate.now()).toString(),
    construct: (_, values, target) =>
      Reflect.construct(SystemDate, values.length === 0 ? [SystemDate.now()] : values, target),
  });
  SystemDate.prototype.constructor = movable;
  globalThis.Date = movable;
}

if (time.isManual()) {
  installMovableDate();
}
