import { between } from "./lanes.js";
/** @import { Timeline } from "./timeline.js" */

const MAX_SAMPLES = 256;
/** A gap up to this is always an update interval. A longer one is a rest, unless the gap before was similar. */
const SHORT_GAP_MS = 250;
const MAX_GAP_MS = 1000;

/** The recent values of one smoothed property. */
export class Track {
  #timeline;
  #samples;
  #lastGap = 0;

  /**
   * @param {Timeline} timeline
   * @param {number[]} lanes the current value
   */
  constructor(timeline, lanes) {
    this.#timeline = timeline;
    this.#samples = [{ time: timeline.time, lanes }];
  }

  /**
   * @param {number[]} lanes
   * @param {boolean} jumped
   * @param {number} now
   */
  add(lanes, jumped, now) {
    const timeline = this.#timeline;
    const { time } = timeline;
    const last = this.#samples[this.#samples.length - 1];
    const gap = time - last.time;
    if (jumped) {
      this.#samples.push({ time, lanes: last.lanes });
    } else if (gap === 0) {
      this.#samples.pop();
    } else {
      const resting = gap > MAX_GAP_MS || gap > Math.max(SHORT_GAP_MS, 2 * this.#lastGap);
      this.#lastGap = gap > MAX_GAP_MS ? 0 : gap;
      if (!resting) timeline.learn(gap);
      // The move starts one interval ago, not when the value came to rest, and never before what has been shown.
      const start = Math.max(resting ? time - timeline.interval : last.time, timeline.shown(now));
      if (last.time < start && start < time) this.#samples.push({ time: start, lanes: last.lanes });
    }
    this.#samples.push({ time, lanes });
    this.#forget(timeline.shown(now));
  }

  /** @param {number} now */
  read(now) {
    const shown = this.#timeline.shown(now);
    this.#forget(shown);
    const [from, to] = this.#samples;
    if (!to || shown <= from.time) return from.lanes;
    return between(from.lanes, to.lanes, (shown - from.time) / (to.time - from.time));
  }

  /** @param {number} shown */
  #forget(shown) {
    const samples = this.#samples;
    while (samples.length > MAX_SAMPLES || (samples.length > 1 && samples[1].time <= shown)) samples.shift();
  }
}
