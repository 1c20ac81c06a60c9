const MAX_DRIFT_MS = 1000;

/** The round trip and the host's clock, estimated from pings. Times are milliseconds on `performance.now()`. */
export class HostClock {
  /** The smoothed round trip, or 0 before the first. */
  ping = 0;
  #echo = 0;
  /** @type {number | null} */
  #sentAt = null;
  /** @type {number | null} */
  #roundTrip = null;
  /** @type {number | null} */
  #offset = null;

  /** @param {boolean} wanted whether to ping. It is also set once the application asks for a value. */
  constructor(wanted) {
    this.wanted = wanted;
  }

  get serverTime() {
    return this.#offset === null ? Date.now() : performance.now() + this.#offset;
  }

  /** @returns {number} what to send in a Ping */
  pinging() {
    this.#sentAt = performance.now();
    return ++this.#echo;
  }

  /** @param {bigint} echo of a Pong */
  ponged(echo) {
    if (this.#sentAt === null || echo !== BigInt(this.#echo)) return;
    const roundTrip = performance.now() - this.#sentAt;
    this.ping = this.#roundTrip === null ? roundTrip : this.ping + (roundTrip - this.ping) / 8;
    this.#roundTrip = roundTrip;
    this.#sentAt = null;
  }

  /** @param {bigint} hostTime of the host's Ping */
  pinged(hostTime) {
    if (this.#roundTrip === null) return;
    const sample = Number(hostTime) + this.#roundTrip / 2 - performance.now();
    const old = this.#offset ?? sample;
    this.#offset = Math.abs(sample - old) > MAX_DRIFT_MS ? sample : old + (sample - old) / 8;
  }
}
