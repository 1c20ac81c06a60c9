"use strict";
const java = require("java");
const { DOMException } = require("./exception.cjs");

/** @type {(text: unknown) => string} */
exports.btoa = (text) => {
  const bytes = `${text}`;
  if (/[\u0100-\uffff]/.test(bytes)) {
    throw new DOMException("btoa takes characters up to U+00FF; encode other text first", "InvalidCharacterError");
  }
  return java.encodeBase64(bytes);
};

/** @type {(text: unknown) => string} */
exports.atob = (text) => {
  const padded = `${text}`.replace(/[\t\n\f\r ]/g, "");
  const digits = padded.length % 4 === 0 ? padded.replace(/==?$/, "") : padded;
  if (digits.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(digits)) {
    throw new DOMException("the text given to atob is not Base64", "InvalidCharacterError");
  }
  return java.decodeBase64(digits);
};
