"use strict";
const java = require("java");
const { DOMException } = require("./exception.cjs");

const MAX_RANDOM_BYTES = 65536;

/** @type {unknown} */
let subtle;

exports.crypto = {
  /** @returns {string} */
  randomUUID: () => java.randomUuid(),

  /** @type {<T>(array: T) => T} */
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array)) {
      throw new TypeError("getRandomValues takes a typed array");
    } else if (!/int\d/i.test(Object.prototype.toString.call(array))) {
      throw new DOMException("getRandomValues takes an array of integers", "TypeMismatchError");
    } else if (array.byteLength > MAX_RANDOM_BYTES) {
      throw new DOMException(`getRandomValues fills at most ${MAX_RANDOM_BYTES} bytes`, "QuotaExceededError");
    }
    java.fillRandom(array.buffer, array.byteOffset, array.byteLength);
    return array;
  },

  get subtle() {
    return (subtle ??= require("./subtle.cjs").subtle);
  },
};
