/** @import { Code } from "./api.js" */

/** @type {Code[]} In the order of their numbers, from 1. */
const CODES = [
  // Generated from Code.java by ClientConstantsTest.
  "UnknownCall",
  "TooLarge",
  "Malformed",
  "RateLimited",
  "Forbidden",
  "NotFound",
  "Refused",
  "ScriptError",
  "Timeout",
  "Unavailable",
  "Protocol",
  "Unauthenticated",
  "SlowReader",
  "Replaced",
  "Shutdown",
  "Outdated",
  // End of generated lines.
];

/** @param {number} number */
export const codeNamed = (number) => CODES[number - 1] ?? "Protocol";

/** @param {Code} code */
export const numberOf = (code) => CODES.indexOf(code) + 1;

/** Why a call or a connection failed. */
export class CallError extends Error {
  name = "CallError";

  /**
   * @param {Code} code
   * @param {string} reason
   * @param {string} [call] the name of the call, if it is about one
   */
  constructor(code, reason, call = "") {
    super(call ? `${call}: ${code}: ${reason}` : `${code}: ${reason}`);
    this.code = code;
    this.reason = reason;
    this.call = call;
  }
}

/** Throw this in a handler to give the host a reason. Any other error tells it only that the handler failed. */
export class Refusal extends Error {
  name = "Refusal";
}

/** A value, or bytes, that break a type's rules. It gathers its path on the way up. */
export class BadValue extends Error {
  path = "";

  /**
   * @param {string} rule
   * @param {Code} [code]
   */
  constructor(rule, code = "Malformed") {
    super(rule);
    this.code = code;
  }

  /**
   * @param {string} wanted
   * @param {unknown} value
   */
  static expected(wanted, value) {
    return new BadValue(`expected ${wanted}, got ${describe(value)}`);
  }

  /** @param {string} call */
  in(call) {
    return new CallError(this.code, this.path ? `${this.path}: ${this.message}` : this.message, call);
  }
}

/**
 * @param {unknown} error
 * @param {string} step such as `.name` or `[3]`
 */
export function under(error, step) {
  if (error instanceof BadValue) error.path = step + error.path;
  return error;
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}
