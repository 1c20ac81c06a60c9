// crypto.subtle. Each method does its work at once, on the script's thread, and gives a promise that has settled.
"use strict";
const java = require("java");
const { bytesOf, fail, hashName, orFail, required, signatureName, toBuffer } = require("./algorithms.cjs");
const { exportKey, generateKey, importKey, stateOf } = require("./keys.cjs");

/**
 * The Signer.java for an algorithm and a key.
 * @type {(identifier: any, key: unknown, usage: string) => any}
 */
function signer(identifier, key, usage) {
  const name = signatureName(identifier);
  const { algorithm, usages, material } = stateOf(key);
  const hash = name === "ECDSA" ? hashName(required(identifier, "hash")) : (algorithm.hash?.name ?? "");
  const saltBytes = name === "RSA-PSS" ? Number(required(identifier, "saltLength")) | 0 : 0;
  if (name !== algorithm.name) {
    fail("InvalidAccessError", `the key is for ${algorithm.name}, not ${name}`);
  } else if (!usages.includes(usage)) {
    fail("InvalidAccessError", `the key's usages don't include ${usage}`);
  }
  return java.signer(name, hash, saltBytes, material);
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const methods = {
  digest: (identifier, data) => toBuffer(java.digest(hashName(identifier), bytesOf(data))),
  sign: (identifier, key, data) =>
    toBuffer(orFail("OperationError", java.sign(signer(identifier, key, "sign"), bytesOf(data)))),
  verify: (identifier, key, signature, data) =>
    orFail("OperationError", java.verify(signer(identifier, key, "verify"), bytesOf(signature), bytesOf(data))),
  importKey,
  exportKey,
  generateKey,
};

for (const name of ["encrypt", "decrypt", "deriveBits", "deriveKey", "wrapKey", "unwrapKey"]) {
  methods[name] = () => fail("NotSupportedError", `crypto.subtle can digest, sign and verify, but has no ${name}`);
}

exports.subtle = Object.fromEntries(
  Object.entries(methods).map(([name, method]) => [name, async (/** @type {any[]} */ ...values) => method(...values)]),
);
