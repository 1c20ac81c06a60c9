// CryptoKey, and the ways to make and export one. The material of a key stays in Java.
"use strict";
const java = require("java");
const { bytesOf, fail, keyAlgorithm, orFail, required, toBuffer } = require("./algorithms.cjs");

/** @typedef {{type: string, algorithm: any, extractable: boolean, usages: string[], material: any}} KeyState */

/** @type {Record<string, string[]>} */
const ALLOWED_USAGES = { secret: ["sign", "verify"], private: ["sign"], public: ["verify"] };

/** @type {WeakMap<object, KeyState>} */
const states = new WeakMap();

class CryptoKey {
  constructor() {
    throw new TypeError("make a CryptoKey with crypto.subtle.importKey or generateKey");
  }

  get type() {
    return stateOf(this).type;
  }

  get algorithm() {
    return structuredClone(stateOf(this).algorithm);
  }

  get extractable() {
    return stateOf(this).extractable;
  }

  get usages() {
    return [...stateOf(this).usages];
  }

  get [Symbol.toStringTag]() {
    return "CryptoKey";
  }
}

/** @type {(key: any) => KeyState} */
function stateOf(key) {
  const state = states.get(key);
  if (state === undefined) {
    throw new TypeError("expected a CryptoKey");
  }
  return state;
}

/** @type {(material: any, algorithm: any, extractable: unknown, usages: string[]) => CryptoKey} */
function makeKey(material, algorithm, extractable, usages) {
  const type = material.type();
  const allowed = ALLOWED_USAGES[type];
  if (usages.some((usage) => !allowed.includes(usage)) || (usages.length === 0 && type !== "public")) {
    fail("SyntaxError", `a ${type} ${algorithm.name} key is for: ${allowed.join(", ")}`);
  }
  const details = algorithm.name.startsWith("RSA")
    ? { modulusLength: material.bits(), publicExponent: new Uint8Array(toBuffer(material.exponent())) }
    : algorithm.name === "HMAC" && { length: algorithm.length ?? material.bits() };
  const key = Object.create(CryptoKey.prototype);
  states.set(key, {
    type,
    algorithm: { ...algorithm, ...details },
    extractable: Boolean(extractable),
    usages: allowed.filter((usage) => usages.includes(usage)),
    material,
  });
  return key;
}

/**
 * What KeyFormats.java calls such a key.
 * @type {(algorithm: any) => string}
 */
const familyOf = ({ name, namedCurve }) => namedCurve ?? (name.startsWith("RSA") ? "RSA" : name);

/**
 * The values that a JSON Web Key's `alg` may have.
 * @type {(algorithm: any) => string[]}
 */
function jwkAlgorithms({ name, hash, namedCurve }) {
  if (name === "Ed25519") {
    return [name, "EdDSA"];
  } else if (name === "ECDSA") {
    return [namedCurve.replace("P-", "ES").replace("521", "512")];
  }
  return [hash.name.replace("SHA-", name === "HMAC" ? "HS" : name === "RSA-PSS" ? "PS" : "RS")];
}

/** @type {(jwk: any, algorithm: any, extractable: unknown, usages: string[]) => string} */
function checkedJwk(jwk, algorithm, extractable, usages) {
  if (typeof jwk !== "object" || jwk === null || ArrayBuffer.isView(jwk) || jwk instanceof ArrayBuffer) {
    throw new TypeError("a key in the format jwk is an object");
  } else if (jwk.alg !== undefined && !jwkAlgorithms(algorithm).includes(jwk.alg)) {
    fail("DataError", `the key's alg is ${jwk.alg}, not ${jwkAlgorithms(algorithm)[0]}`);
  } else if (usages.some((usage) => (jwk.use ?? "sig") !== "sig" || !(jwk.key_ops ?? usages).includes(usage))) {
    fail("DataError", `the key's use or key_ops doesn't allow: ${usages.join(", ")}`);
  } else if (jwk.ext === false && extractable) {
    fail("DataError", "the key's ext says that it is not extractable");
  }
  return JSON.stringify(jwk, ["kty", "crv", "k", "x", "y", "n", "e", "d", "p", "q", "dp", "dq", "qi"]);
}

/** @type {(format: unknown, algorithm: any) => asserts format is string} */
function checkFormat(format, { name }) {
  if (format !== "raw" && format !== "spki" && format !== "pkcs8" && format !== "jwk") {
    throw new TypeError(`${format} is not a key format: use raw, spki, pkcs8 or jwk`);
  } else if (format === "raw" ? name.startsWith("RSA") : format !== "jwk" && name === "HMAC") {
    fail("NotSupportedError", `${name} keys don't have the format ${format}`);
  }
}

/** @type {(format: unknown, data: unknown, identifier: any, extractable: unknown, usages: Iterable<string>) => CryptoKey} */
function importKey(format, data, identifier, extractable, [...usages]) {
  const algorithm = keyAlgorithm(identifier);
  checkFormat(format, algorithm);
  const bytes = format === "jwk" ? new TextEncoder().encode(checkedJwk(data, algorithm, extractable, usages)) : data;
  const material = orFail("DataError", java.importKey(familyOf(algorithm), format, bytesOf(bytes)));
  const length = algorithm.name === "HMAC" ? identifier.length : undefined;
  if (length !== undefined && Math.ceil(length / 8) * 8 !== material.bits()) {
    fail("DataError", `the key has ${material.bits()} bits, not ${length}`);
  }
  return makeKey(material, length === undefined ? algorithm : { ...algorithm, length }, extractable, usages);
}

/** @type {(format: unknown, key: unknown) => ArrayBuffer | object} */
function exportKey(format, key) {
  const { type, algorithm, extractable, usages, material } = stateOf(key);
  checkFormat(format, algorithm);
  if (!extractable) {
    fail("InvalidAccessError", "the key is not extractable");
  } else if (format !== "jwk" && (format === "pkcs8") !== (type === "private")) {
    fail("InvalidAccessError", `a ${type} key doesn't have the format ${format}`);
  }
  const bytes = toBuffer(orFail("OperationError", java.exportKey(material, format)));
  const alg = algorithm.name === "ECDSA" ? {} : { alg: jwkAlgorithms(algorithm)[0] };
  return format === "jwk"
    ? { ...JSON.parse(new TextDecoder().decode(bytes)), ...alg, key_ops: [...usages], ext: true }
    : bytes;
}

/** @type {(identifier: any, extractable: unknown, usages: Iterable<string>) => CryptoKey | object} */
function generateKey(identifier, extractable, [...usages]) {
  const algorithm = keyAlgorithm(identifier);
  const family = familyOf(algorithm);
  if (family === "HMAC") {
    const length = identifier.length ?? (/384|512/.test(algorithm.hash?.name ?? "") ? 1024 : 512);
    const secret = orFail("OperationError", java.generateKey(family, Number(length) | 0, new ArrayBuffer(0)));
    return makeKey(secret, { ...algorithm, length }, extractable, usages);
  }
  const bits = family === "RSA" ? Number(required(identifier, "modulusLength")) | 0 : 0;
  const exponent = family === "RSA" ? bytesOf(required(identifier, "publicExponent")) : new ArrayBuffer(0);
  const material = orFail("OperationError", java.generateKey(family, bits, exponent));
  const publicUsages = usages.filter((usage) => usage === "verify");
  const privateUsages = usages.filter((usage) => usage !== "verify");
  return {
    publicKey: makeKey(material.publicHalf(), algorithm, true, publicUsages),
    privateKey: makeKey(material, algorithm, extractable, privateUsages),
  };
}

module.exports = { CryptoKey, exportKey, generateKey, importKey, stateOf };
