// The one way into a handler. What a handler throws is left to Java, which alone can see where it was thrown.
import { bridge } from "./bridge.js";
import { Refusal } from "./errors.js";
import { fromHost } from "./inbound.js";
import { toHost } from "./outbound.js";
import { isEcho, isLastStep, keepStep, listen } from "./steps.js";

/** @import { HostValue } from "./bridge.js" */

/** Up to this many arguments pass one by one, which needs no array. */
const SLOTS = 8;

/**
 * @param {(...values: any[]) => unknown} handler
 * @param {number} count of its arguments
 * @param {boolean} unpacks whether one may be more than a primitive or a handle
 * @param {boolean} answers whether the result is used
 * @returns {(...values: HostValue[]) => unknown}
 */
export function entry(handler, count, unpacks, answers) {
  if (count > SLOTS) {
    return (...values) => finish(handler(...values.map(fromHost)), answers);
  } else if (unpacks) {
    const u = fromHost;
    return (a, b, c, d, e, f, g, h) => finish(handler(u(a), u(b), u(c), u(d), u(e), u(f), u(g), u(h)), answers);
  } else if (answers) {
    return (a, b, c, d, e, f, g, h) => finish(handler(a, b, c, d, e, f, g, h), true);
  }
  return handler;
}

/**
 * Java calls this with what a handler that needs no wrapper has returned, unless that is undefined.
 * @param {unknown} result
 */
export function finishVoid(result) {
  finish(result, false);
}

/** @type {(result: unknown, answers: boolean) => void} */
function finish(result, answers) {
  if (result instanceof Promise) {
    follow(result, answers, bridge.suspend());
    return;
  }
  const answer = answerOf(result, answers);
  if (answers) {
    bridge.answer(answer);
  }
}

/**
 * A Refusal that is returned fails the call like a thrown one, but its step is kept.
 * @type {(result: unknown, answers: boolean) => HostValue}
 */
function answerOf(result, answers) {
  if (result instanceof Refusal) {
    keepStep();
    throw result;
  }
  return answers ? toHost(result) : null;
}

/** @type {(promise: Promise<unknown>, answers: boolean, run: HostValue) => void} */
function follow(promise, answers, run) {
  /** @param {unknown} error */
  const fail = (error) => {
    if (!isEcho(error) || !isLastStep()) {
      bridge.reject(run, error);
    }
  };
  /** @param {unknown} result */
  const succeed = (result) => {
    try {
      bridge.resolve(run, answerOf(result, answers));
    } catch (error) {
      fail(error);
    }
  };
  listen(promise, succeed, fail, true);
}
