import { clamp } from "./timeline.js";

const FADE_MS = 100;
/** An error is small, and fades, if the inputs could have moved the value that far in this time. */
const SMALL_ERROR_MS = 500;

/** How one predicted float or vector is drawn: with what remains of the last error, and between two inputs. */
export class Correction {
  #error;
  #errorAt = 0;
  #limit = 0;
  /** @type {{ lanes: number[], at: number, periodMs: number, source: object } | null} The latest input's movement. */
  #step = null;

  /** @param {number} lanes how many */
  constructor(lanes) {
    this.#error = new Array(lanes).fill(0);
  }

  /**
   * @param {number[]} before
   * @param {number[]} after
   * @param {{ periodMs: number }} source the control whose tick this is
   * @param {number} at when the tick was due
   */
  ticked(before, after, source, at) {
    const lanes = after.map((lane, i) => lane - before[i]);
    const length = Math.hypot(...lanes);
    if (length > 0) {
      this.#step = { lanes, at, periodMs: source.periodMs, source };
      this.#limit = Math.max(this.#limit, (length * SMALL_ERROR_MS) / source.periodMs);
    } else if (this.#step?.source === source) {
      this.#step = null;
    }
  }

  /**
   * @param {number[]} before the old prediction
   * @param {number[]} after the new one
   * @param {boolean} jumped
   * @param {number} now
   */
  rebased(before, after, jumped, now) {
    this.#error = this.predicted(before, now).map((lane, i) => lane - after[i]);
    this.#errorAt = now;
    if (!jumped && Math.hypot(...this.#error) <= this.#limit) return;
    this.#error.fill(0);
    this.#step = null;
  }

  /**
   * @param {number[]} lanes
   * @param {number} now
   */
  predicted(lanes, now) {
    const remaining = Math.exp((this.#errorAt - now) / FADE_MS);
    return lanes.map((lane, i) => lane + this.#error[i] * remaining);
  }

  /**
   * @param {number[]} lanes
   * @param {number} now
   */
  smooth(lanes, now) {
    const step = this.#step;
    const predicted = this.predicted(lanes, now);
    if (!step) return predicted;
    const ahead = 1 - clamp((now - step.at) / step.periodMs, 0, 1);
    return predicted.map((lane, i) => lane - step.lanes[i] * ahead);
  }
}
