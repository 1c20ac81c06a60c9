// The page's requests. The session's secret is kept for this origin alone, and goes in a header.
import { parseBytes } from "../stemcall-ui/parsing.js";
import { hexByte } from "../stemcall-ui/values.js";

const SESSION = "stemcall-console-1";

/** The host refused a request. */
export class Refused extends Error {}

/** Fires `loggedout` when the session has ended, and `online` or `offline` after each request. */
export const link = new EventTarget();

export const hasSession = () => localStorage.getItem(SESSION) !== null;

/**
 * @param {string} path
 * @param {string} secret
 * @param {unknown} body
 */
async function post(path, secret, body) {
  const request = { method: "POST", headers: { Authorization: `Bearer ${secret}` }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch((cause) => {
    link.dispatchEvent(new Event("offline"));
    throw new Error("The host can't be reached.", { cause });
  });
  link.dispatchEvent(new Event("online"));
  return response;
}

/** @param {Response} response */
async function bodyOf(response) {
  const text = await response.text();
  if (!response.ok) throw new Refused(text.trim() || response.statusText);
  return text;
}

/**
 * @param {string} name
 * @param {object} [values]
 * @returns {Promise<any>}
 */
export async function call(name, values = {}) {
  const secret = localStorage.getItem(SESSION);
  const response = await post(`/console/api/${name}`, secret ?? "", values);
  if (response.status === 401 && secret === localStorage.getItem(SESSION)) forgetSession();
  return JSON.parse(await bodyOf(response));
}

/** @param {string} code from a link */
export async function logIn(code) {
  localStorage.setItem(SESSION, JSON.parse(await bodyOf(await post("/console/api/login", code, {}))).session);
}

/**
 * @param {string} token
 * @param {string} operator
 */
export async function logInWithToken(token, operator) {
  await logIn((await bodyOf(await post("/console-link", token, [operator]))).trim().split("#login=")[1]);
}

export async function logOut() {
  await call("logout").finally(forgetSession);
}

function forgetSession() {
  localStorage.removeItem(SESSION);
  link.dispatchEvent(new Event("loggedout"));
}

/**
 * A value as a client would hold it, from the form that ValueJson.java describes.
 * @param {any} json
 * @returns {unknown}
 */
export function fromJson(json) {
  if (json === null || typeof json !== "object") return json;
  if (Array.isArray(json)) return json.map(fromJson);
  if ("int" in json) return BigInt(json.int);
  if ("bytes" in json) return parseBytes(json.bytes, "bytes");
  return "map" in json ? new Map(json.map.map(fromJson)) : Object.fromEntries(json.fields.map(fromJson));
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
export function toJson(value) {
  if (typeof value === "bigint") return { int: String(value) };
  // JSON would turn this into null, which a nullable property takes.
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${value} is not a finite number`);
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(toJson);
  if (value instanceof Uint8Array) return { bytes: Array.from(value, hexByte).join("") };
  return value instanceof Map ? { map: [...value].map(toJson) } : { fields: Object.entries(value).map(toJson) };
}
