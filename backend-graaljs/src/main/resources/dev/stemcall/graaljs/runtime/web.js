// The web's globals. Each is loaded from library/ at its first use, so that scripts that don't use it pay nothing.

/**
 * Libraries.java. It is a global only until this module has run.
 * @type {(file: string) => Record<string, unknown>}
 */
const load = Reflect.get(globalThis, "stemcallLibrary");
Reflect.deleteProperty(globalThis, "stemcallLibrary");

const FILES = {
  atob: "base64",
  btoa: "base64",
  crypto: "crypto",
  CryptoKey: "keys",
  DOMException: "exception",
  URL: "url",
  URLSearchParams: "url",
};

/** @type {<T>(name: string, value: T) => T} */
function define(name, value) {
  Reflect.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  return value;
}

for (const [name, file] of Object.entries(FILES)) {
  Object.defineProperty(globalThis, name, {
    get: () => define(name, load(file)[name]),
    set(value) {
      define(name, value);
    },
    configurable: true,
  });
}

define("self", globalThis);
