import { Callbacks } from "./callbacks.js";
import { Contract } from "./contract.js";
import { randomToken } from "./guest-token.js";
import { Login } from "./login.js";
import { takeSeat } from "./seats.js";
import { addressOf, transportFor } from "./transports.js";
/** @import { ContractJson, HooksOf, OptionsOf } from "./api.js" */
/** @import { Me } from "./objects.js" */

/** @typedef {OptionsOf<object, HooksOf<any, any, any, any>>} Options */

const OPTIONS = [
  "url",
  "token",
  "client",
  "on",
  "resume",
  "reconnect",
  "connectTimeoutMs",
  "maxBufferedBytes",
  "transport",
];

/**
 * Connects to a host that runs this contract, and gives the player once it has arrived.
 * @param {ContractJson} json
 * @param {Options} [options]
 * @returns {Promise<Me>}
 */
export async function connectWith(json, options = {}) {
  if (typeof options !== "object" || options instanceof URL)
    throw new TypeError("connect takes options, such as { url }");
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw new TypeError(`There is no option ${unknown}. The options are ${OPTIONS.join(", ")}`);
  const contract = new Contract(json);
  const callbacks = new Callbacks(options.client ?? {}, options.on ?? {});
  const url = addressOf(options.url);
  const transport = options.transport ?? transportFor(url);
  const page = globalThis.document?.defaultView;
  const reconnect = options.reconnect ?? false;
  const seated = page && options.token === undefined;
  let seat = seated ? await takeSeat(url) : null;
  // Without a token, each login would be a new account.
  const token = options.token ?? (reconnect ? randomToken() : "");
  const route = {
    url,
    transport,
    token: async () => {
      if (seated) return (seat ??= await takeSeat(url)).token;
      return typeof token === "function" ? token() : token;
    },
    resume: options.resume ?? true,
    pings: contract.hasProperties,
    connectTimeoutMs: options.connectTimeoutMs ?? 15_000,
    maxBufferedBytes: options.maxBufferedBytes ?? 32 * 1024 * 1024,
  };

  return new Promise((arrived, failed) => {
    const listeners = new AbortController();
    const ended = () => {
      seat?.release();
      seat = null;
      if (login.closed) listeners.abort();
    };
    const login = new Login({ contract, callbacks, route, reconnect }, { arrived, failed, ended });
    const { signal } = listeners;
    // A page that goes away can't resume, so its player shouldn't linger. The Back button may bring the page back.
    // Closing a tab in Firefox aborts the script that is running, once. So a second listener repeats the first.
    for (let i = 0; i < 2; i++) {
      page?.addEventListener("pagehide", () => login.close("sleep", "the page was closed"), { signal });
    }
    for (const event of ["pageshow", "online", "focus"]) page?.addEventListener(event, () => login.wake(), { signal });
    login.start();
  });
}
