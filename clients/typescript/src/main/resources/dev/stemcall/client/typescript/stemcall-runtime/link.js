import { Channel } from "./channel.js";
import { BadValue, codeNamed } from "./errors.js";
import { Frame, frame, writeReason } from "./frames.js";
import { hello, helloAgain, readWelcome } from "./handshake.js";
import { HostClock } from "./host-clock.js";
import { Ledger } from "./ledger.js";
/** @import { Code, Transport } from "./api.js" */
/** @import { Reader } from "./bytes.js" */
/** @import { Welcome } from "./handshake.js" */

const FIRST_BACKOFF_MS = 200;
const MAX_BACKOFF_MS = 5000;
const PING_INTERVAL_MS = 2000;

/**
 * @typedef {object} Route
 * @property {URL} url
 * @property {Transport} transport
 * @property {() => string | PromiseLike<string>} token
 * @property {boolean} resume
 * @property {boolean} pings whether to ping before the application asks for the clock
 * @property {number} connectTimeoutMs
 * @property {number} maxBufferedBytes
 */

/**
 * @typedef {object} LinkEvents
 * @property {(welcome: Welcome) => void} welcomed once, before any frame
 * @property {(kind: number, body: Reader) => void} frame each counted frame, once and in order
 * @property {(online: boolean) => void} changed
 * @property {(code: Code, reason: string) => void} ended once, and last
 */

/** One player's stream of frames, carried over as many sockets as it takes. */
export class Link {
  /** @type {"arriving" | "online" | "resuming" | "ended"} */
  state = "arriving";
  #route;
  #events;
  #ledger = new Ledger();
  /** @type {Channel | null} */
  #channel = null;
  #secret = "";
  #resumeMs = 0;
  #since = 0;
  #attempts = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #nextPing;
  #clock;

  /**
   * @param {Route} route
   * @param {LinkEvents} events
   */
  constructor(route, events) {
    this.#route = route;
    this.#events = events;
    this.#clock = new HostClock(route.pings);
  }

  /** The host's clock, which is measured from now on. */
  clock() {
    if (!this.#clock.wanted) {
      this.#clock.wanted = true;
      this.#ping();
    }
    return this.#clock;
  }

  /** Opens a socket. Rejects if the token function or the transport throws. */
  async dial() {
    const { url, transport, resume } = this.#route;
    const token = await this.#route.token();
    if (typeof token !== "string") throw new TypeError("The token must be a string");
    if (this.state === "ended") return;
    const first = this.state === "arriving";
    this.#channel = new Channel(transport, url, {
      opened: () =>
        this.#channel?.send(first ? hello(token, resume) : helloAgain(token, this.#secret, this.#ledger.received)),
      frame: (kind, body) => this.#receive(kind, body),
      lost: (why) => this.#lost(why),
      broken: ({ code, message }) => this.close(code === "TooLarge" ? code : "Protocol", message),
    });
    this.#channel.tolerate(this.#route.connectTimeoutMs);
  }

  /** @param {Uint8Array<ArrayBuffer>} counted a frame that must arrive once, even across a resume */
  send(counted) {
    if (this.state === "ended") return;
    if (this.#secret) this.#ledger.keep(counted, this.state === "online");
    if (this.state === "online") this.#channel?.send(counted);
  }

  /**
   * Keeps a frame from being sent, or sent again.
   * @param {Uint8Array} counted
   * @returns {boolean} whether it has never left the client
   */
  withdraw(counted) {
    return this.#ledger.withdraw(counted);
  }

  /** Whether so much waits for the host that no call may join it. */
  get full() {
    const waiting = this.#secret ? this.#ledger.unacknowledgedBytes : (this.#channel?.unsentBytes ?? 0);
    return this.state !== "ended" && waiting >= this.#route.maxBufferedBytes;
  }

  drop() {
    if (this.state === "online") this.#channel?.lose("the client dropped the connection");
  }

  /**
   * @param {Code} code
   * @param {string} reason
   */
  close(code, reason) {
    if (this.state === "online") {
      this.#channel?.send(frame(Frame.Close, (out) => writeReason(out, code, reason)));
      // Before the state changes, so that a call which the browser cuts short can be repeated.
      this.#channel?.flush();
    }
    this.#end(code, reason);
  }

  /**
   * @param {number} kind
   * @param {Reader} body
   */
  #receive(kind, body) {
    if (kind === Frame.Close) {
      this.#end(codeNamed(body.uint8()), body.string());
    } else if (kind === Frame.Welcome && this.state !== "online") {
      this.#welcomed(readWelcome(body));
    } else if (kind === Frame.Welcome || this.state !== "online") {
      throw new BadValue("Welcome must come first, and once");
    } else if (kind === Frame.Ping) {
      this.#clock.pinged(body.int64());
      this.#channel?.send(frame(Frame.Pong, (out) => out.raw(body.bytes.subarray(1, 9))));
      if (this.#secret) this.#channel?.send(this.#ledger.ack());
    } else if (kind === Frame.Pong) {
      this.#clock.ponged(body.int64());
    } else if (kind === Frame.Ack) {
      this.#ledger.release(body.ident());
    } else if (kind >= Frame.Call) {
      if (this.#secret && this.#ledger.count(body.bytes.length)) this.#channel?.send(this.#ledger.ack());
      this.#events.frame(kind, body);
    }
  }

  /** @param {Welcome} welcome */
  #welcomed(welcome) {
    if (welcome.resumed !== (this.state === "resuming")) throw new BadValue("Welcome doesn't answer this Hello");
    const missing = this.#ledger.resume(welcome.received);
    this.state = "online";
    this.#since = performance.now();
    this.#secret = welcome.secret;
    this.#resumeMs = welcome.resumeMs;
    if (this.#channel) this.#channel.splitter.ceiling = welcome.ceiling;
    // The host keeps only a resumable link from falling silent.
    this.#channel?.tolerate(this.#secret ? welcome.idleMs : 0);
    for (const counted of missing) this.#channel?.send(counted);
    this.#ping();
    if (welcome.resumed) this.#events.changed(true);
    else this.#events.welcomed(welcome);
  }

  #ping() {
    clearTimeout(this.#nextPing);
    if (this.state !== "online" || !this.#clock.wanted) return;
    this.#channel?.send(frame(Frame.Ping, (out) => out.ident(this.#clock.pinging())));
    this.#nextPing = setTimeout(() => this.#ping(), PING_INTERVAL_MS);
  }

  /** @param {string} why */
  #lost(why) {
    if (this.state === "ended") return;
    const elapsedMs = performance.now() - this.#since;
    if (this.state === "arriving") return this.#end("Unavailable", `can't reach ${this.#route.url}: ${why}`);
    if (!this.#secret) return this.#end("Unavailable", `the link was lost: ${why}`);
    if (this.state === "resuming") {
      if (elapsedMs < this.#resumeMs) return this.#redial();
      return this.#end("Unavailable", `the link stayed down for over ${this.#resumeMs} ms: ${why}`);
    }
    // A link that drops as soon as it is back keeps its backoff.
    if (elapsedMs > FIRST_BACKOFF_MS) this.#attempts = 0;
    this.state = "resuming";
    this.#since = performance.now();
    this.#redial();
    this.#events.changed(false);
  }

  /** The first attempt needs no timer. The later ones are spread out, so that a crowd doesn't come back as one. */
  #redial() {
    const attempt = () => this.dial().catch((error) => this.#lost(String(error)));
    if (this.#attempts++ === 0) return void attempt();
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (this.#attempts - 2), MAX_BACKOFF_MS);
    this.#retry = setTimeout(attempt, backoffMs * (0.5 + Math.random() / 2));
  }

  /**
   * @param {Code} code
   * @param {string} reason
   */
  #end(code, reason) {
    if (this.state === "ended") return;
    this.state = "ended";
    clearTimeout(this.#retry);
    clearTimeout(this.#nextPing);
    this.#channel?.close();
    this.#events.ended(code, reason);
  }
}
