const FIRST_DELAY_MS = 100;
const MARGIN_MS = 20;
const MAX_JITTER_MS = 250;
const JITTER_MEMORY_MS = 4000;
/** A difference beyond this is a stall or a clock that was set, and is not adjusted to gradually. */
const LEAP_MS = 1000;
/** How much faster or slower than real time the shown time may run. */
const MAX_SLEW = 0.1;

/**
 * Chooses the moment that smoothed values show: far enough in the past that the next update has arrived. It never runs
 * backwards. Host times here count from the first Time frame, and `now` is the local clock.
 */
export class Timeline {
  /** The time of the latest world frames. */
  time = 0;
  /** The time between two updates of a moving value; near the high end of those seen. */
  interval = 50;
  /** Whether the application shows smoothed values. */
  used = false;
  /** @type {number | null} The latest Time frame, as it came. */
  #raw = null;
  /** The recent maximum of the local time of arrival minus the host's time. */
  #peak = 0;
  /** The local time minus the shown time. */
  #lag = 0;
  #now = 0;

  /**
   * @param {number} raw of a Time frame
   * @param {number} now
   */
  dated(raw, now) {
    if (this.#raw === null) {
      [this.#raw, this.#peak, this.#lag, this.#now] = [raw, now, now + FIRST_DELAY_MS, now];
      return;
    }
    const difference = (raw - this.#raw) | 0;
    if (difference < 0 && difference > -LEAP_MS) return;
    this.shown(now);
    this.#raw = raw;
    const elapsed = Math.max(difference, 0);
    this.time += elapsed;
    const transit = now - this.time;
    const decayed = this.#peak + (transit - this.#peak) * Math.min(1, elapsed / JITTER_MEMORY_MS);
    this.#peak = clamp(decayed, transit, transit + MAX_JITTER_MS);
  }

  /** @param {number} gap between two updates of a moving value */
  learn(gap) {
    this.interval += (gap - this.interval) / (gap > this.interval ? 4 : 32);
  }

  /** @param {number} now */
  shown(now) {
    if (this.#raw === null) return 0;
    const excess = this.#lag - (this.#peak + this.interval + MARGIN_MS);
    const step = MAX_SLEW * Math.max(0, now - this.#now);
    this.#now = Math.max(now, this.#now);
    this.#lag -= excess > LEAP_MS ? excess : clamp(excess, -step, step);
    return this.#now - this.#lag;
  }

  /**
   * @param {number} now
   * @returns {number | null} the body of a Seen frame
   */
  seen(now) {
    if (this.#raw === null || !this.used) return this.#raw;
    return (this.#raw + Math.floor(Math.min(this.shown(now) - this.time, LEAP_MS))) >>> 0;
  }
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
