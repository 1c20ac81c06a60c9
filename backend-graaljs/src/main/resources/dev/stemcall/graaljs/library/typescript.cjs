// Turns TypeScript into JavaScript with the same lines. TypeScript.java calls it.
"use strict";
const { transform } = require("sucrase");
const { parse } = require("sucrase/parser");

/** @typedef {{line: number, message: string}} Fault */

/**
 * Sucrase drops these with all the code in them, and says nothing.
 * @param {string} source
 * @returns {Fault | undefined}
 */
function findNamespace(source) {
  if (!/\b(?:namespace|module)\s+[^\s=(]/.test(source)) {
    return undefined;
  }
  /** @type {{start: number, end: number, isType: boolean}[]} */
  const tokens = parse(source, false, true, false).tokens;
  const text = (/** @type {number} */ i) => (tokens[i] ? source.slice(tokens[i].start, tokens[i].end) : "");
  for (let i = 0, depth = 0; i < tokens.length; i++) {
    if (!tokens[i].isType) {
      continue;
    }
    // Among the tokens of types, only a declaration can be around a namespace.
    depth += text(i) === "{" || text(i) === "${" ? 1 : text(i) === "}" ? -1 : 0;
    const opens =
      /^(?:namespace|module)$/.test(text(i)) && /^[\p{L}_$]/u.test(text(i + 1)) && /^[{.]$/.test(text(i + 2));
    if (opens && depth === 0 && text(i - 1) !== "declare") {
      return {
        line: source.slice(0, tokens[i].start).split("\n").length,
        message: `a TypeScript ${text(i)} can't be run: move its code to a file of its own, or write "declare ${text(i)}" if it holds only types`,
      };
    }
  }
  return undefined;
}

/**
 * @param {string} source
 * @returns {string | Fault}
 */
exports.strip = (source) => {
  try {
    return findNamespace(source) ?? transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (thrown) {
    const error = /** @type {Error & {loc?: {line: number}}} */ (thrown);
    return { line: error.loc?.line ?? 0, message: `${error.name}: ${error.message.replace(/ \(\d+:\d+\)$/, "")}` };
  }
};
