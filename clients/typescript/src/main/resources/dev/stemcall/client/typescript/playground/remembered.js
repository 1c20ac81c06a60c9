// What outlives a reload of the page. Each tab has its own, so two tabs don't replace each other's players.

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  return JSON.parse(sessionStorage.getItem(`stemcall-playground-1 ${key}`) ?? "null") ?? otherwise;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  sessionStorage.setItem(`stemcall-playground-1 ${key}`, JSON.stringify(value));
}
