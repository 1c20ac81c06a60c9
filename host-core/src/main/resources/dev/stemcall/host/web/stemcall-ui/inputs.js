// A form control for each declared type. A starting value of the wrong shape is ignored.
import { element, quiet, smallButton } from "./dom.js";
import { parseBytes, parseInteger, parseJson, parseReal } from "./parsing.js";
import { spellType } from "./types.js";
import { hexByte, Speller } from "./values.js";
/** @import { FieldJson, TypeJson } from "../stemcall-runtime/api.js" */
/** @import { Types } from "./types.js" */

/** @typedef {{ node: HTMLElement, read(): any }} Input */

/**
 * Named inputs, one to a line, that read as an object.
 * @param {(FieldJson & { default?: unknown })[]} fields
 * @param {Types} types
 * @param {any} [start] values by name
 * @returns {Input}
 */
export function fieldInputs(fields, types, start, prefix = "") {
  const inputs = fields.map(({ name, type, default: otherwise }) =>
    inputFor(type, prefix + name, types, start && Object.hasOwn(start, name) ? start[name] : otherwise),
  );
  const cells = fields.flatMap(({ name, type }, i) => [
    element("code", {}, `${name} `, quiet(spellType(type))),
    inputs[i].node,
  ]);
  return {
    node: element("div", { className: "fields" }, ...cells),
    read: () => Object.fromEntries(fields.map(({ name }, i) => [name, inputs[i].read()])),
  };
}

/**
 * @param {TypeJson} type
 * @param {string} label
 * @param {Types} types
 * @param {any} start
 * @returns {Input}
 */
function inputFor(type, label, types, start) {
  if (typeof type === "string") return named(type, label, types, start);
  if ("nullable" in type) return nullable(label, start == null, () => inputFor(type.nullable, label, types, start));
  if ("key" in type) {
    const entries = start instanceof Map ? [...start] : typeof start === "object" ? Object.entries(start ?? {}) : [];
    const pairs = rows(label, entries, (entry) => [
      inputFor(type.key, `${label} key`, types, entry?.[0]),
      inputFor(type.value, `${label} value`, types, entry?.[1]),
    ]);
    return { node: pairs.node, read: () => unique(pairs.read(), label) };
  }
  const items = Array.isArray(start) || start instanceof Uint8Array ? [...start] : [];
  if (type.array === "uint8") {
    const value = items.map(hexByte).join(" ");
    return typed(label, { value, placeholder: "hex, such as 00 ff 10" }, (text) => parseBytes(text, label));
  }
  const elements = rows(label, items, (item) => [inputFor(type.array, `${label} element`, types, item)]);
  return { node: elements.node, read: () => elements.read().flat() };
}

/**
 * @param {string} type
 * @param {string} label
 * @param {Types} types
 * @param {any} start
 * @returns {Input}
 */
function named(type, label, types, start) {
  const record = types.records.find(({ name }) => name === type);
  if (record) return fieldInputs(record.fields, types, start, `${label}.`);
  const members = types.enums.find(({ name }) => name === type)?.members;
  if (members) {
    const options = members.map(({ name }) => new Option(name, name, false, name === start));
    const node = element("select", { ariaLabel: label }, ...options);
    return { node, read: () => node.value };
  }
  if (type === "bool") {
    const node = element("input", { type: "checkbox", ariaLabel: label, checked: String(start) === "true" });
    return { node, read: () => node.checked };
  }
  if (type === "any") {
    const value = JSON.stringify(start ?? null, (_, item) => (typeof item === "bigint" ? Number(item) : item));
    return typed(label, { value, placeholder: "JSON" }, (text) => parseJson(text, label));
  }
  if (type === "string" || type === "hstring") {
    const placeholder = type === "hstring" ? types.hstrings.slice(0, 4).join(", ") : "";
    return typed(label, { value: typeof start === "string" ? start : "", placeholder }, String);
  }
  const value = typeof start === "number" ? new Speller().value(start, type) : String(start ?? 0);
  return typed(label, { value, className: "number" }, type.startsWith("float") ? parseReal : parseInteger);
}

/**
 * @param {string} label
 * @param {{ value: string, placeholder?: string, className?: string }} properties
 * @param {(text: string) => unknown} parse
 * @returns {Input}
 */
function typed(label, properties, parse) {
  const common = { ariaLabel: label, spellcheck: false, ...properties };
  const node = /[\r\n]/.test(properties.value)
    ? element("textarea", common)
    : element("input", { type: "text", ...common });
  // A browser changes line breaks, so text that wasn't edited is taken from where it came.
  const shown = node.value;
  return { node, read: () => parse(node.value === shown ? properties.value : node.value) };
}

/**
 * The inner input is made on demand, because a RefType may hold itself.
 * @param {string} label
 * @param {boolean} checked
 * @param {() => Input} makeInner
 * @returns {Input}
 */
function nullable(label, checked, makeInner) {
  const isNull = element("input", { type: "checkbox", checked, ariaLabel: `${label} is null` });
  const node = element("div", { className: "row" }, element("label", {}, isNull, " null"));
  /** @type {Input | undefined} */
  let inner;
  const update = () => {
    node.append((inner ??= makeInner()).node);
    inner.node.hidden = isNull.checked;
  };
  isNull.onchange = update;
  if (!checked) update();
  return { node, read: () => (isNull.checked ? null : inner?.read()) };
}

/**
 * @param {string} label
 * @param {any[]} starts
 * @param {(start?: any) => Input[]} makeRow
 * @returns {Input} which reads as an array of rows
 */
function rows(label, starts, makeRow) {
  /** @type {Set<Input[]>} */
  const all = new Set();
  /** @param {Input[]} inputs */
  const append = (inputs) => {
    const row = element("div", { className: "row" }, ...inputs.map((input) => input.node));
    row.append(smallButton("Remove", () => all.delete(inputs) && row.remove()));
    all.add(inputs);
    add.before(row);
  };
  const add = smallButton("+ Add", () => append(makeRow()));
  add.ariaLabel = `Add to ${label}`;
  const node = element("div", { className: "rows" }, add);
  for (const start of starts) append(makeRow(start));
  return { node, read: () => Array.from(all, (row) => row.map((input) => input.read())) };
}

/**
 * @param {[unknown, unknown][]} pairs
 * @param {string} label
 */
function unique(pairs, label) {
  const map = new Map(pairs);
  if (map.size < pairs.length) throw new Error(`${label}: two keys are the same`);
  return map;
}
