// Reads the arguments of crypto.subtle as the Web Cryptography standard says.
"use strict";
const { DOMException } = require("./exception.cjs");

const HASHES = ["SHA-1", "SHA-256", "SHA-384", "SHA-512"];
const SIGNATURES = ["HMAC", "ECDSA", "RSASSA-PKCS1-v1_5", "RSA-PSS", "Ed25519"];
const CURVES = ["P-256", "P-384", "P-521"];

/**
 * A name, or an object that has one and some parameters.
 * @typedef {any} Identifier
 */

/** @type {(name: string, message: string) => never} */
function fail(name, message) {
  throw new DOMException(message, name);
}

/** @type {(identifier: Identifier, member: string) => any} */
function required(identifier, member) {
  if (identifier?.[member] === undefined) {
    throw new TypeError(`the algorithm needs a ${member}`);
  }
  return identifier[member];
}

/** @type {(identifier: Identifier, known: string[]) => string} */
function nameAmong(identifier, known) {
  const name = String(typeof identifier === "object" ? required(identifier, "name") : identifier);
  return (
    known.find((each) => each.toLowerCase() === name.toLowerCase()) ??
    fail("NotSupportedError", `${name} is not supported here; use one of ${known.join(", ")}`)
  );
}

/** @param {Identifier} identifier */
const hashName = (identifier) => nameAmong(identifier, HASHES);

/** @param {Identifier} identifier */
const signatureName = (identifier) => nameAmong(identifier, SIGNATURES);

/**
 * The `algorithm` of a new key, less what only the key's material can say.
 * @param {Identifier} identifier
 * @returns {{name: string, hash?: {name: string}, namedCurve?: string}}
 */
function keyAlgorithm(identifier) {
  const name = signatureName(identifier);
  if (name === "ECDSA") {
    const namedCurve = String(required(identifier, "namedCurve"));
    return CURVES.includes(namedCurve)
      ? { name, namedCurve }
      : fail("NotSupportedError", `${namedCurve} is not supported; use one of ${CURVES.join(", ")}`);
  }
  return name === "Ed25519" ? { name } : { name, hash: { name: hashName(required(identifier, "hash")) } };
}

/**
 * A copy of the bytes, so that later changes don't count.
 * @type {(data: unknown) => ArrayBuffer}
 */
function bytesOf(data) {
  if (ArrayBuffer.isView(data)) {
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice().buffer;
  } else if (data instanceof ArrayBuffer) {
    return data.slice(0);
  }
  throw new TypeError("expected an ArrayBuffer or a typed array; encode text with TextEncoder");
}

/**
 * Java gives the reason for a failure as a string, and never gives one otherwise.
 * @type {(errorName: string, result: any) => any}
 */
function orFail(errorName, result) {
  return typeof result === "string" ? fail(errorName, result) : result;
}

/** @type {(javaBytes: ArrayLike<number>) => ArrayBuffer} */
const toBuffer = (javaBytes) => new Int8Array(javaBytes).buffer;

module.exports = { bytesOf, fail, hashName, keyAlgorithm, orFail, required, signatureName, toBuffer };
