// Runs CommonJS modules, and converts between their exports and those of ES modules. Linker.java writes the code that calls it.

/** @typedef {(this: unknown, module: {exports: any}, exports: any, require: (name: string) => unknown) => void} Body */

/** Node's name for it, which bundlers supply too. */
export const global = globalThis;

/** @type {Map<Body, {exports: any}>} */
const modules = new Map();

/** @type {Map<object, object>} */
const converted = new Map();

/**
 * Runs a module unless it has been started, and gives its exports.
 * @param {Body} body
 * @param {[string, () => unknown][]} dependencies
 */
export function run(body, dependencies) {
  let module = modules.get(body);
  if (module === undefined) {
    const known = new Map(dependencies);
    const require = (/** @type {string} */ name) =>
      known.has(name)
        ? known.get(name)?.()
        : fail(`the module "${name}" can't be required, because its name is computed while the package runs`);
    module = { exports: {} };
    modules.set(body, module);
    try {
      body.call(module.exports, module, module.exports, require);
    } catch (error) {
      modules.delete(body);
      throw error;
    }
  }
  return module.exports;
}

/**
 * Throws with the code by which packages recognise an optional dependency that is missing.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  throw Object.assign(new Error(message), { code: "MODULE_NOT_FOUND" });
}

/**
 * What `require` gives for an ES module.
 * @param {Record<string, unknown>} namespace
 */
export function toCommonJs(namespace) {
  if (!converted.has(namespace)) {
    const exports = Object.defineProperty({}, "__esModule", { value: true });
    for (const name of Object.getOwnPropertyNames(namespace)) {
      Reflect.defineProperty(exports, name, { get: () => namespace[name], enumerable: true });
    }
    converted.set(namespace, exports);
  }
  return converted.get(namespace);
}

/**
 * What an ES module gets when it imports a name, or "*" for all, from a CommonJS module.
 * @param {any} exports
 * @param {string} name
 * @param {boolean} likeNode whether to ignore the `__esModule` mark of a compiled ES module
 * @returns {unknown}
 */
export function importFrom(exports, name, likeNode) {
  if (name === "*") {
    const names = ["default", ...Object.getOwnPropertyNames(Object(exports))];
    const getters = names.map((key) => [key, { get: () => importFrom(exports, key, likeNode), enumerable: true }]);
    return Object.create(null, Object.fromEntries(getters.filter(([key]) => key !== "__esModule")));
  }
  return name === "default" && (likeNode || !exports?.__esModule) ? exports : exports?.[name];
}
