// What Java calls. Importing this runs the whole runtime, before any script.
import "./globals.js";
import * as api from "./stemcall.js";
import * as testApi from "./stemcall-test.js";
import { Refusal } from "./errors.js";
import { isEcho, plainThen } from "./steps.js";
import { show } from "./show.js";

export { entry, finishVoid } from "./entry.js";
export { makeObject } from "./api.js";
export { makeHandle } from "./handles.js";

/**
 * @param {string} path
 * @returns {{done: boolean, error?: unknown}} filled in by the time that the call from Java returns
 */
export function load(path) {
  const state = { done: false };
  plainThen.call(
    import(path),
    () => Object.assign(state, { done: true }),
    (error) => Object.assign(state, { done: true, error }),
  );
  return state;
}

/** @param {unknown} error */
export function refusalText(error) {
  return error instanceof Refusal ? String(error.message) : null;
}

/** @param {unknown} error */
export function echoText(error) {
  return isEcho(error) ? String(error) : null;
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? `${error}${missingImport(error)}` : `threw ${show(error)}`;
}

/** @param {Error} error */
function missingImport(error) {
  const name = error instanceof ReferenceError ? /^(\w+) is not defined$/.exec(error.message)?.[1] : undefined;
  if (name === undefined || !(name in api || name in testApi)) {
    return "";
  }
  return `; add import { ${name} } from "${name in api ? "stemcall" : "stemcall/test"}";`;
}

/** @param {Function} handler */
export function sourceOf(handler) {
  return Function.prototype.toString.call(handler);
}
