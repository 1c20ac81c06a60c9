// Values as text, for console and for messages.
import { ApiObject } from "./api-object.js";
import { className, isPlain, isTypedArray } from "./outbound.js";

const MAX_DEPTH = 5;
const MAX_ITEMS = 100;

/**
 * @param {any} value
 * @param {unknown[]} parents
 * @returns {string}
 */
export function show(value, parents = []) {
  if (typeof value === "string") {
    return JSON.stringify(value);
  } else if (typeof value === "bigint") {
    return `${value}n`;
  } else if (typeof value === "function") {
    return `[Function ${value.name || "(anonymous)"}]`;
  } else if (typeof value !== "object" || value === null || value instanceof ApiObject || value instanceof RegExp) {
    return String(value);
  } else if (value instanceof Error) {
    return parents.length === 0 && value.stack ? withoutRuntime(value.stack) : String(value);
  } else if (value instanceof Date) {
    return value.toJSON() ?? "Invalid Date";
  } else if (parents.includes(value)) {
    return "[Circular]";
  }
  return parents.length >= MAX_DEPTH ? "..." : showParts(value, (part) => show(part, [...parents, value]));
}

/** @type {(value: any, inner: (part: unknown) => string) => string} */
function showParts(value, inner) {
  if (Array.isArray(value)) {
    return `[${listed(value, inner)}]`;
  } else if (isTypedArray(value) || value instanceof Set) {
    return `${className(value)} [${listed(value, inner)}]`;
  } else if (value instanceof Map) {
    return `Map {${listed(value, ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
  }
  const fields = listed(
    Object.keys(value),
    (name) => `${/^[\w$]+$/.test(name) ? name : JSON.stringify(name)}: ${inner(value[name])}`,
  );
  return isPlain(value) ? `{${fields}}` : `${className(value)} {${fields}}`;
}

/** @type {(items: Iterable<any>, spell: (item: any) => string) => string} */
function listed(items, spell) {
  const first = Iterator.from(items)
    .take(MAX_ITEMS + 1)
    .toArray();
  return first.map((item, index) => (index < MAX_ITEMS ? spell(item) : "...")).join(", ");
}

/** @param {string} stack */
function withoutRuntime(stack) {
  return stack.replace(/\n\s+at .*\/stemcall\/.*/g, "").replaceAll("/scripts/", "");
}

/** @type {Record<string, (value: any) => unknown>} */
const FORMATS = {
  s: (value) => (typeof value === "string" ? value : show(value)),
  d: (value) => (typeof value === "bigint" ? value : Number(value)),
  i: (value) => (typeof value === "bigint" ? value : Number.parseInt(value)),
  f: Number.parseFloat,
  o: show,
  O: show,
};

/**
 * The arguments of console.log as one text.
 * @param {unknown[]} values
 */
export function format(values) {
  const [first, ...rest] = values;
  if (typeof first !== "string") {
    return values.map(FORMATS.s).join(" ");
  }
  const head = first.replace(/%([sdifoO])/g, (mark, letter) =>
    rest.length > 0 ? String(FORMATS[letter](rest.shift())) : mark,
  );
  return [head, ...rest.map(FORMATS.s)].join(" ");
}
