import { CallError } from "./errors.js";
import { Gate } from "./gate.js";
import { Link } from "./link.js";
import { Session } from "./session.js";
/** @import { Code } from "./api.js" */
/** @import { Callbacks } from "./callbacks.js" */
/** @import { Contract } from "./contract.js" */
/** @import { Route } from "./link.js" */
/** @import { Me } from "./objects.js" */

/** @type {Code[]} The endings that say nothing against this player. */
const TEMPORARY = ["Unavailable", "NotFound", "Shutdown", "SlowReader", "Timeout", "RateLimited"];
const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 15_000;
/** A login that has lasted this long resets the delay. */
const STABLE_MS = 10_000;

/**
 * @typedef {object} LoginEvents
 * @property {(player: Me) => void} arrived after each login
 * @property {(error: unknown) => void} failed if the first one fails
 * @property {() => void} ended when no login follows, or none before `wake`
 */

/** Logs in, and if asked to, logs in again each time that the player is lost. */
export class Login {
  /** @type {"first" | "playing" | "waiting" | "asleep" | "again" | "closed"} */
  #state = "first";
  #gate = new Gate();
  #parts;
  #events;
  /** @type {Link | undefined} */
  #link;
  /** @type {Session | undefined} */
  #session;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #attempts = 0;
  #arrivedAt = 0;
  /** @type {"leave" | "sleep" | null} Why this side is closing the link. */
  #intent = null;

  /**
   * @param {{ contract: Contract, callbacks: Callbacks, route: Route, reconnect: boolean }} parts
   * @param {LoginEvents} events
   */
  constructor(parts, events) {
    this.#parts = parts;
    this.#events = events;
  }

  get closed() {
    return this.#state === "closed";
  }

  start() {
    const { contract, callbacks, route } = this.#parts;
    const link = new Link(route, {
      welcomed: (welcome) => {
        const leave = () => this.close("leave", "the player left");
        if (this.#session) this.#session.restart(link, welcome);
        else this.#session = new Session({ contract, callbacks, leave, link, welcome });
      },
      frame: (kind, body) => {
        if (this.#state === "playing") return this.#gate.pass(() => this.#session?.receive(kind, body));
        this.#session?.receive(kind, body);
        if (this.#session?.player) this.#arrived(this.#session.player);
      },
      changed: (online) => this.#gate.pass(() => this.#state === "playing" && callbacks.fire("link", online)),
      ended: (code, reason) => this.#gate.pass(() => this.#ended(code, reason)),
    });
    this.#link = link;
    link.dial().catch((error) => {
      if (this.#state === "first") this.#events.failed(error);
      link.close("Unavailable", String(error));
    });
  }

  /**
   * @param {"leave" | "sleep"} intent with `sleep`, a client that reconnects does so at `wake`
   * @param {string} reason
   */
  close(intent, reason) {
    if (this.closed) return;
    if (this.#intent !== "leave") this.#intent = intent;
    clearTimeout(this.#timer);
    if (this.#state === "waiting" || this.#state === "asleep") this.#ended("Shutdown", reason);
    else this.#link?.close("Shutdown", reason);
  }

  /** Ends the wait for the next login. */
  wake() {
    if (this.#state !== "waiting" && this.#state !== "asleep") return;
    clearTimeout(this.#timer);
    this.#state = "again";
    this.#intent = null;
    this.start();
  }

  /**
   * Handlers wait until the caller of `connect` has the player, since they usually refer to it.
   * @param {Me} player
   */
  #arrived(player) {
    if (this.#state === "first") this.#gate.hold();
    this.#state = "playing";
    this.#arrivedAt = performance.now();
    this.#gate.pass(() => this.#parts.callbacks.fire("ready", player));
    this.#events.arrived(player);
  }

  /**
   * @param {Code} code
   * @param {string} reason
   */
  #ended(code, reason) {
    const { callbacks, reconnect } = this.#parts;
    const state = this.#state;
    this.#session?.end(code, reason);
    if (state === "first" || !reconnect || this.#intent === "leave" || !TEMPORARY.includes(code)) {
      this.#state = "closed";
      this.#events.ended();
      if (state === "first") this.#events.failed(new CallError(code, reason));
      else callbacks.fire("closed", code, reason);
      return;
    }
    if (state === "playing" && performance.now() - this.#arrivedAt >= STABLE_MS) this.#attempts = 0;
    const delayMs = Math.min(FIRST_DELAY_MS * 2 ** this.#attempts++, MAX_DELAY_MS) * (0.5 + Math.random() / 2);
    this.#state = this.#intent === "sleep" ? "asleep" : "waiting";
    if (this.#state === "asleep") this.#events.ended();
    else this.#timer = setTimeout(() => this.wake(), delayMs);
    this.#session?.clearWorld();
    callbacks.fire("reconnecting", code, reason, delayMs);
  }
}
