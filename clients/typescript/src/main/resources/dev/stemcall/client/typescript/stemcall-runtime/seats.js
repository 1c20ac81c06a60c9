// A page's guest accounts. Each connection takes a seat that no open tab holds, and a seat keeps its token, so two tabs
// are two players and a reload is the same player.
import { keepInCookie } from "./guest-cookie.js";
import { randomToken } from "./guest-token.js";

/** @typedef {{ token: string, release(): void }} Seat */

/** How long a tab has to say that it still holds a seat. */
const ANSWER_WAIT_MS = 1000;

/** @type {Set<string>} The seats of this page. */
const taken = new Set();

/**
 * @param {URL} url tokens are kept for each host, so that none learns another's
 * @returns {Promise<Seat>}
 */
export async function takeSeat(url) {
  const prefix = `stemcall.guest.v1 ${url.host}`;
  try {
    const last = sessionStorage.getItem(prefix) ?? "0";
    for (let i = -1; ; i++) {
      const number = i < 0 ? last : String(i);
      const name = `${prefix} ${number}`;
      const release = await take(name);
      if (!release) continue;
      const token = await keepInCookie(url, Number(number), localStorage.getItem(name)).catch((error) => {
        release();
        throw error;
      });
      localStorage.setItem(name, token);
      if (taken.size === 1) sessionStorage.setItem(prefix, number);
      return { token, release };
    }
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    // The browser forbids storage, so the account lasts as long as the page.
    return { token: randomToken(), release() {} };
  }
}

/**
 * @param {string} name
 * @returns {Promise<(() => void) | null>} what frees the seat, or null if it is taken
 */
async function take(name) {
  if (taken.has(name)) return null;
  const free = await (navigator.locks ? lock(name) : mark(name));
  if (!free) return null;
  taken.add(name);
  return () => {
    taken.delete(name);
    free();
  };
}

/**
 * @param {string} name
 * @returns {Promise<(() => void) | null>}
 */
function lock(name) {
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(name, { ifAvailable: true }, (held) =>
        held ? new Promise((free) => resolve(() => free(null))) : resolve(null),
      )
      .catch(reject);
  });
}

/**
 * Web Locks need HTTPS or localhost. Elsewhere a tab marks its seat. One that crashed has left its mark behind, so a
 * mark counts only if its tab answers.
 * @param {string} name
 */
async function mark(name) {
  const key = `${name} held`;
  const marked = localStorage.getItem(key) !== null;
  const tabs = new BroadcastChannel(name);
  const held =
    marked &&
    (await new Promise((resolve) => {
      tabs.onmessage = ({ data }) => data === "mine" && resolve(true);
      tabs.postMessage("whose");
      setTimeout(resolve, ANSWER_WAIT_MS, false);
    }));
  if (held) {
    tabs.close();
    return null;
  }
  localStorage.setItem(key, "");
  tabs.onmessage = ({ data }) => data === "whose" && tabs.postMessage("mine");
  tabs.postMessage("mine");
  return () => {
    tabs.close();
    localStorage.removeItem(key);
  };
}
