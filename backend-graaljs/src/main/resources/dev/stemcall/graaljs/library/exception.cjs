"use strict";

/** The error of the web's interfaces, whose name says what went wrong. */
exports.DOMException = class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    Object.defineProperty(this, "name", { value: String(name), writable: true, configurable: true });
  }
};
