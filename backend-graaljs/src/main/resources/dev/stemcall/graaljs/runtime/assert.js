import { equal } from "./equal.js";
import { show } from "./show.js";

class AssertionError extends Error {
  name = "AssertionError";
}

/**
 * The error of each assertion that has failed, or may yet. Kept only in a test, which has a copy of the scripts to itself.
 * @type {Set<AssertionError> | undefined}
 */
let unmet;

/** @param {string} message */
function unmetAssertion(message) {
  const error = new AssertionError(message);
  unmet?.add(error);
  return error;
}

/**
 * Runs a test, and fails it for an assertion whose error it caught or that it didn't wait for.
 * @param {() => Promise<void>} test
 */
export async function meetingAssertions(test) {
  unmet = new Set();
  await test();
  if (unmet.size > 0) {
    throw unmet.values().next().value;
  }
}

/** @type {(condition: unknown, message?: string) => void} */
export function assert(condition, message) {
  if (!condition) {
    throw unmetAssertion(message ?? `expected a truthy value, got ${show(condition)}`);
  }
}

/** @type {(actual: unknown, expected: unknown, message?: string) => void} */
assert.equal = (actual, expected, message) => {
  if (!equal(actual, expected)) {
    throw unmetAssertion(`${message ? `${message}: ` : ""}expected ${show(expected)}, got ${show(actual)}`);
  }
};

/**
 * Gives the error with which a promise, or a function, fails.
 * @type {(action: unknown, code?: string) => Promise<unknown>}
 */
assert.fails = async (action, code) => {
  // Made before the first await, while the test's line is still on the stack.
  const mismatch = unmetAssertion("the test ended before this assert.fails did; await it");
  let outcome;
  try {
    outcome = `it gave ${show(await (typeof action === "function" ? action() : action))}`;
  } catch (error) {
    if (code === undefined || Object(error).code === code) {
      unmet?.delete(mismatch);
      return error;
    }
    outcome = `it failed with ${error instanceof Error ? error.message : show(error)}`;
  }
  mismatch.message = `expected ${code ?? "a failure"}, but ${outcome}`;
  throw mismatch;
};
