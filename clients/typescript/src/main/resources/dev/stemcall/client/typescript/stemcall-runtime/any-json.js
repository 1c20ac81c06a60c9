// The rules for the JSON in an `any`, which are stricter than JSON.parse and JSON.stringify.
import { BadValue, under } from "./errors.js";
import { sendableText } from "./text.js";

/** The deepest nesting of RefTypes, and of JSON. */
export const MAX_DEPTH = 32;

const TOO_DEEP = `JSON is nested over ${MAX_DEPTH} deep`;

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isPlainObject(value) {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/**
 * @param {string} text
 * @returns {unknown}
 */
export function parseAny(text) {
  const keysWritten = scan(text);
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    throw new BadValue("a value of type any is not valid JSON");
  }
  if (check(value) !== keysWritten) throw new BadValue("a JSON object has a duplicate key");
  return value;
}

/**
 * Checks the depth before anything is parsed, and counts the keys, since JSON.parse drops a repeated one in silence.
 * @param {string} text
 */
function scan(text) {
  let keys = 0;
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === "\\") i++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === ":") keys++;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_DEPTH) throw new BadValue(TOO_DEEP);
  }
  return keys;
}

/**
 * @param {unknown} value
 * @returns {number} how many keys it has, at every depth
 */
function check(value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new BadValue("a JSON number is not finite");
  if (typeof value === "string" && (value.includes("\0") || !value.isWellFormed())) {
    throw new BadValue("JSON text holds NUL or half a surrogate pair");
  }
  if (typeof value !== "object" || value === null) return 0;
  if (Array.isArray(value)) return value.reduce((keys, element) => keys + check(element), 0);
  return Object.entries(value).reduce((keys, [key, field]) => keys + 1 + check(key) + check(field), 0);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function stringifyAny(value, depth = 1) {
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return String(value);
  if (typeof value === "string") return quote(value);
  if (!Array.isArray(value) && !(value instanceof Map) && !isPlainObject(value)) {
    throw BadValue.expected("a JSON value", value);
  }
  if (depth > MAX_DEPTH) throw new BadValue(TOO_DEEP);
  if (Array.isArray(value)) return `[${Array.from(value, (element, index) => part(element, index, depth))}]`;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  const fields = new Map(entries.map(([key, field]) => [quote(key), part(field, key, depth)]));
  if (fields.size < entries.length) throw new BadValue("two keys are the same text");
  return `{${Array.from(fields, ([key, field]) => `${key}:${field}`)}}`;
}

/** @param {unknown} text */
const quote = (text) => JSON.stringify(sendableText(text).toWellFormed());

/**
 * @param {unknown} value
 * @param {string | number} key
 * @param {number} depth
 */
function part(value, key, depth) {
  try {
    return stringifyAny(value, depth + 1);
  } catch (error) {
    throw under(error, typeof key === "number" ? `[${key}]` : `.${key}`);
  }
}
