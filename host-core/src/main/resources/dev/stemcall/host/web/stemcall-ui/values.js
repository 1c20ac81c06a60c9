// Shows values exactly. A long one is cut short, with a button that shows all of it.
import { element, showDialog, smallButton } from "./dom.js";
/** @import { TypeJson } from "../stemcall-runtime/api.js" */
/** @import { Types } from "./types.js" */

const MAX_ELEMENTS = 24;
const MAX_TEXT = 300;
const FLOAT32_DIGITS = 9;

/** Turns values into text, and notes whether it left anything out. */
export class Speller {
  cut = false;
  #types;
  #whole;

  /**
   * @param {Types} [types]
   * @param {boolean} [whole] leaves nothing out, and breaks long lines
   */
  constructor(types, whole = false) {
    this.#types = types;
    this.#whole = whole;
  }

  /**
   * @param {unknown} value
   * @param {TypeJson | null} [declared] tells a float32 from a float64
   * @returns {string}
   */
  value(value, declared) {
    const type = declared && typeof declared === "object" && "nullable" in declared ? declared.nullable : declared;
    /** @type {{ array?: TypeJson, key?: TypeJson, value?: TypeJson }} */
    const parts = type && typeof type === "object" && !("nullable" in type) ? type : {};
    if (typeof value === "string") return this.text(value, JSON.stringify);
    if (typeof value === "number")
      return type === "float32" ? float32(value) : Object.is(value, -0) ? "-0" : `${value}`;
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Uint8Array) return `<${this.#some(value, hexByte).join(" ")}>`;
    if (Array.isArray(value)) return this.#list("[]", value, (item) => this.value(item, parts.array));
    if (value instanceof Map) {
      return this.#list(
        "{}",
        [...value],
        ([key, item]) => `${this.value(key, parts.key)} => ${this.value(item, parts.value)}`,
      );
    }
    const fields = this.#types?.records.find(({ name }) => name === type)?.fields;
    return this.#list(
      "{}",
      Object.entries(value),
      ([key, item]) => `${key}: ${this.value(item, fields?.find(({ name }) => name === key)?.type)}`,
    );
  }

  /**
   * @param {string} text
   * @param {(text: string) => string} [quote]
   */
  text(text, quote = String) {
    if (this.#whole || text.length <= MAX_TEXT) return quote(text);
    this.cut = true;
    return `${quote(text.slice(0, MAX_TEXT))}…`;
  }

  /**
   * @template T
   * @param {string} brackets
   * @param {T[]} items
   * @param {(item: T) => string} spell
   */
  #list([open, close], items, spell) {
    const parts = this.#some(items, spell);
    const line = parts.join(", ");
    if (!this.#whole || line.length < 72 || parts.every((part) => part.length < 12)) return open + line + close;
    return `${open}\n${parts.join(",\n").replace(/^/gm, "  ")}\n${close}`;
  }

  /**
   * @template T
   * @param {ArrayLike<T>} items
   * @param {(item: T) => string} spell
   */
  #some(items, spell) {
    const length = this.#whole ? items.length : Math.min(items.length, MAX_ELEMENTS);
    const shown = Array.from({ length }, (_, i) => spell(items[i]));
    this.cut ||= length < items.length;
    return length < items.length ? [...shown, `… ${items.length - length} more`] : shown;
  }
}

/**
 * Text that holds values.
 * @param {(speller: Speller) => string} spell
 * @param {Types} [types]
 */
export function valueView(spell, types) {
  const short = new Speller(types);
  const view = element("span", { className: "value" }, spell(short));
  if (short.cut) {
    const open = () =>
      showDialog("The whole value", element("pre", { className: "value" }, spell(new Speller(types, true))));
    const button = smallButton("Show all", open);
    // A view that is redrawn many times a second is gone before a click ends.
    button.onpointerdown = open;
    view.append(button);
  }
  return view;
}

/** @param {number} byte */
export const hexByte = (byte) => byte.toString(16).padStart(2, "0");

/** @param {number} value becomes the shortest text that reads back as the same float32 */
function float32(value) {
  const exact = Math.fround(value);
  let digits = 1;
  while (digits < FLOAT32_DIGITS && Math.fround(Number(exact.toPrecision(digits))) !== exact) digits++;
  return String(Number(exact.toPrecision(digits)));
}
