// Keeps each await and promise callback with the step that made it, whoever settles the promise. See Step.java.
import { bridge } from "./bridge.js";
import { adopt } from "./errors.js";

/** @import { HostValue } from "./bridge.js" */

/**
 * What is known of a promise of the API.
 * @typedef {{observed: boolean, report: HostValue, mapValue?: Function, mapError?: Function}} ApiState
 */

/** @type {typeof bridge} StepBridge.java */
const steps = bridge.steps();

/** ECMAScript's own, whose callbacks belong to no step. */
export const plainThen = Promise.prototype.then;

const sourceOf = Function.prototype.toString;

/** @type {WeakMap<Promise<unknown>, ApiState>} */
const apiPromises = new WeakMap();

/**
 * Errors that only repeat what the host has logged.
 * @type {WeakSet<object>}
 */
const echoes = new WeakSet();

/** @type {HostValue} The step that began with a rejection, until an await has resumed in it. */
let rejectedStep = null;

/** How many of Promise.all and the like are running. Their calls of `then` look like an await's. */
let combining = 0;

/** @type {(error: any) => boolean} */
export const isEcho = (error) => echoes.has(error);

/** @type {(error: Error) => Error} */
function echo(error) {
  echoes.add(error);
  return error;
}

/** Makes the running step stay, even if its handler fails. */
export function keepStep() {
  steps.keep();
}

/** Whether the running step is the last of a handler that was given up or undone. */
export function isLastStep() {
  return steps.isAbandoned(steps.current());
}

/** @param {boolean} rejected */
function stepBegan(rejected) {
  rejectedStep = rejected ? steps.current() : null;
}

/**
 * Changes what a new promise of the API settles with. One made by `then` would not end the step that awaits it.
 * @param {Promise<unknown>} promise
 * @param {(value: any) => unknown} mapValue
 * @param {(error: unknown) => unknown} mapError
 */
export function adapt(promise, mapValue, mapError) {
  Object.assign(apiPromises.get(promise) ?? {}, { mapValue, mapError });
  return promise;
}

/**
 * A promise of the API, with the function that the host calls, in a step of its own, to settle it.
 * @param {(value: HostValue) => unknown} unpack
 * @param {Error} [place] marks the script's line, in case it is rejected
 * @returns {[Promise<unknown>, (succeeded: boolean, value: HostValue, logged: boolean) => void]}
 */
export function apiPromise(unpack, place) {
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {ApiState} */
  const state = { observed: false, report: null };
  apiPromises.set(promise, state);
  /** @type {(succeeded: boolean, value: HostValue, logged: boolean) => void} */
  const settle = (succeeded, value, logged) => {
    if (succeeded) {
      stepBegan(false);
      resolve(state.mapValue ? state.mapValue(unpack(value)) : unpack(value));
      return;
    }
    const adopted = adopt(place ?? new Error(), value);
    const error = state.mapError ? state.mapError(adopted) : adopted;
    if (logged) {
      echo(adopted);
    } else if (!state.observed) {
      // The handler may be awaiting something else, and come to this one later.
      plainThen.call(promise, undefined, () => {});
      state.report = steps.reportAtEnd(error);
    }
    stepBegan(true);
    reject(error);
  };
  return [promise, settle];
}

/**
 * The engine passes `then` two nameless built-in functions for an await, and for `finally`.
 * @param {unknown} callback
 */
function isEngines(callback) {
  return typeof callback === "function" && callback.name === "" && sourceOf.call(callback).endsWith("[native code] }");
}

/** One call of `then`. */
class Reaction {
  /** @type {HostValue} */
  #interrupt = null;
  #interrupted = false;

  /**
   * @param {HostValue} step
   * @param {boolean} endsStep whether it may not run in the step that made it
   * @param {any} onValue
   * @param {any} onError
   * @param {boolean | undefined} awaits whether it is an await, if that is known
   */
  constructor(step, endsStep, onValue, onError, awaits) {
    this.step = step;
    this.endsStep = endsStep;
    this.onValue = onValue;
    this.onError = onError;
    this.awaits = awaits;
    if (awaits === undefined && typeof onValue === "function" && typeof onError === "function") {
      this.#interrupt = steps.onGiveUp(step, (/** @type {HostValue} */ timeout) => this.#giveUp(timeout));
    }
  }

  /** Looking at functions is slow, so it is put off until something has failed. */
  #isAwait() {
    return (this.awaits ??= isEngines(this.onValue) && isEngines(this.onError));
  }

  /** @param {HostValue} timeout */
  #giveUp(timeout) {
    if (this.#isAwait()) {
      this.#interrupted = true;
      (0, this.onError)(echo(adopt(new Error(), timeout)));
    }
  }

  /** @type {(rejected: boolean, value: unknown) => unknown} */
  react(rejected, value) {
    if (!this.#interrupted && steps.canContinue(this.step, this.endsStep)) {
      return this.#run(rejected, value);
    } else if (steps.isAbandoned(this.step)) {
      // Were the promise left pending, a queue made of promises would stall forever.
      throw echo(new Error("the handler that would have settled this promise was cancelled"));
    }
    // A thenable. With a promise, passing the result on would be one more callback of the step that is running.
    return {
      /** @type {(resolve: (value: unknown) => void, reject: (error: unknown) => void) => void} */
      then: (resolve, reject) =>
        steps.resume(this.step, () => {
          stepBegan(rejected);
          try {
            resolve(this.#run(rejected, value));
          } catch (error) {
            reject(error);
          }
        }),
    };
  }

  /** @type {(rejected: boolean, value: unknown) => unknown} */
  #run(rejected, value) {
    if (this.#interrupt !== null) {
      steps.cancel(this.#interrupt);
    }
    if (rejectedStep !== null && this.#isAwait()) {
      if (rejected && steps.isCurrent(rejectedStep)) {
        keepStep();
      }
      rejectedStep = null;
    }
    const callback = rejected ? this.onError : this.onValue;
    if (typeof callback === "function") {
      return callback(value);
    } else if (rejected) {
      throw value;
    }
    return value;
  }
}

/**
 * `promise.then`, with callbacks that run in steps of the running handler.
 * @type {(promise: Promise<unknown>, onValue: any, onError: any, awaits?: boolean) => Promise<any>}
 */
export function listen(promise, onValue, onError, awaits) {
  const step = steps.current() ?? null;
  if (step === null) {
    return plainThen.call(promise, onValue, onError);
  }
  const api = apiPromises.get(promise);
  if (api !== undefined) {
    api.observed = true;
    if (api.report !== null) {
      steps.cancel(api.report);
    }
  }
  const reaction = new Reaction(step, api !== undefined, onValue, onError, awaits);
  return plainThen.call(
    promise,
    api || typeof onValue === "function" ? (value) => reaction.react(false, value) : undefined,
    api || typeof onError === "function" ? (error) => reaction.react(true, error) : undefined,
  );
}

/** @type {(this: Promise<unknown>, onValue?: unknown, onError?: unknown) => Promise<any>} */
function then(onValue, onError) {
  return listen(this, onValue, onError, combining > 0 ? false : undefined);
}

Object.defineProperty(Promise.prototype, "then", { value: then });

// See AwaitFinder.java. The await of a real promise calls the `then` above.
Object.defineProperty(globalThis, "$stemcallAwait", {
  value: (/** @type {unknown} */ awaited) => (Object(awaited) === awaited ? Promise.resolve(awaited) : awaited),
});

for (const name of ["all", "allSettled", "any", "race"]) {
  const combine = Reflect.get(Promise, name);
  Object.defineProperty(Promise, name, {
    /** @param {unknown} promises */
    value(promises) {
      combining++;
      try {
        return combine.call(this, promises);
      } finally {
        combining--;
      }
    },
  });
}
