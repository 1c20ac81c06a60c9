// Reads what was typed. Ranges and limits are left to the client or the host, so their errors are the real ones.

/**
 * Reads decimal, hex, octal or binary without going through a double.
 * @param {string} text left as it is if it is no whole number, to be refused by name
 */
export function parseInteger(text) {
  const prefixed = /^\s*([+-]?)(0x[\da-f]+|0o[0-7]+|0b[01]+)\s*$/i.exec(text);
  if (prefixed) return BigInt(prefixed[2]) * (prefixed[1] === "-" ? -1n : 1n);
  const decimal = /^\s*([+-]?\d+)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?\s*$/i.exec(text);
  if (!decimal) return text;
  const [, whole, fraction = "", exponent = "0"] = decimal;
  const scaled = BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, Number(exponent)));
  const divisor = 10n ** BigInt(fraction.length + Math.max(0, -Number(exponent)));
  return scaled % divisor === 0n ? scaled / divisor : text;
}

/** @param {string} text left as it is if it is no number */
export const parseReal = (text) => (text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text));

/**
 * @param {string} text
 * @param {string} label
 */
export function parseBytes(text, label) {
  if (!/^\s*([\da-f]{2}\s*)*$/i.test(text)) throw new Error(`${label}: expected pairs of hex digits`);
  return Uint8Array.from(text.match(/\S\S/g) ?? [], (pair) => parseInt(pair, 16));
}

/**
 * @param {string} text
 * @param {string} label
 * @returns {unknown}
 */
export function parseJson(text, label) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${label}: expected JSON, such as {"a": 1} or "text"`, { cause });
  }
}
