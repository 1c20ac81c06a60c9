// Safari clears a site's storage after a week without a visit, but keeps a cookie that the site's server has set.
import { CallError } from "./errors.js";
import { isGuestToken, randomToken } from "./guest-token.js";

const MAX_SEATS = 8;
const TIMEOUT_MS = 15_000;

/**
 * On the host's own pages, has the host copy a seat's token into a cookie, or give it back from there.
 * @param {URL} url of the host's WebSocket
 * @param {number} seat
 * @param {string | null} stored the token in the page's storage
 * @returns {Promise<string>} the token to use
 */
export async function keepInCookie(url, seat, stored) {
  const token = stored ?? randomToken();
  const address = new URL("stemcall-guest", url.href.replace(/^ws/, "http"));
  if (address.origin !== location.origin || !(seat < MAX_SEATS)) return token;
  address.search = `seat=${seat}${stored ? "" : "&new"}${address.protocol === "https:" ? "&secure" : ""}`;
  const kept = fetch(address, { headers: { "Stemcall-Guest": token }, signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => (response.status === 429 || response.status >= 500 ? null : response.text()))
    .catch(() => null);
  if (stored) return token;
  const answer = await kept;
  // A new token would replace the cookie's account at the next visit.
  if (answer === null) throw new CallError("Unavailable", `can't reach ${address.origin}`);
  return isGuestToken(answer) ? answer : token;
}
