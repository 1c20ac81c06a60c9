// The file that keeps a guest's token. Every client reads and writes the same format.

const PREFIX = "stemcall-guest-1-";
const KEPT = new RegExp(`^\\s*(${PREFIX}[0-9a-f]{48})(?!\\S)`);

/** @param {string} text */
export const isGuestToken = (text) => KEPT.exec(text)?.[1] === text;

export function randomToken() {
  const random = crypto.getRandomValues(new Uint8Array(24));
  return PREFIX + Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} file */
export function guestToken(file) {
  if (typeof globalThis.process?.getBuiltinModule !== "function") {
    throw new TypeError("guestToken needs Node 20.16 or later. A page keeps its guest's token without it");
  }
  const fs = process.getBuiltinModule("node:fs");
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) {
    fs.mkdirSync(process.getBuiltinModule("node:path").dirname(file), { recursive: true });
    // Appended, so that programs which start at the same moment all take the first line.
    fs.appendFileSync(file, `${randomToken()}\n`, { mode: 0o600, flush: true });
  }
  const token = KEPT.exec(fs.readFileSync(file, "utf8"))?.[1];
  if (!token) throw new Error(`Can't keep a guest token in ${file}: the file has other content. Name another file`);
  return token;
}
