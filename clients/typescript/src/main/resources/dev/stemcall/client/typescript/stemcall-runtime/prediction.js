import { Correction } from "./correction.js";
import { fromLanes, isCorrectable, lanesOf } from "./lanes.js";
/** @import { Property } from "./contract.js" */

/** @typedef {Record<string, unknown>} Values */
/** @typedef {{ sequence: number, apply(state: Values): void }} Input */

/** One controlled object's properties, with the inputs that the host has not confirmed applied to them. */
export class Prediction {
  /** @type {Input[]} */
  unconfirmed = [];
  #properties;
  #state;
  #corrections;
  #jumped = false;

  /**
   * @param {Values} properties the host's values, which the Replica keeps current
   * @param {Property[]} declared
   */
  constructor(properties, declared) {
    this.#properties = properties;
    this.#state = structuredClone(properties);
    this.#corrections = new Map(
      declared
        .filter(({ type }) => isCorrectable(type))
        .map(({ name }) => [name, new Correction(lanesOf(properties[name]).length)]),
    );
  }

  /**
   * @param {Input | null} input null for a tick without one
   * @param {{ periodMs: number }} control
   * @param {number} dueAt
   */
  tick(input, control, dueAt) {
    const change = () => {
      if (!input) return;
      this.unconfirmed.push(input);
      input.apply(this.#state);
    };
    this.#compare(change, (correction, before, after) => correction.ticked(before, after, control, dueAt));
  }

  /**
   * @param {boolean} jumped
   * @param {number} now
   */
  changed(jumped, now) {
    this.#jumped ||= jumped;
    // Otherwise the new value may hold an input whose Confirm is yet to come.
    if (this.unconfirmed.length === 0) this.confirm(0, now);
  }

  /**
   * @param {number} sequence
   * @param {number} now
   */
  confirm(sequence, now) {
    this.unconfirmed = this.unconfirmed.filter((input) => input.sequence > sequence);
    const replay = () => {
      this.#state = structuredClone(this.#properties);
      for (const input of this.unconfirmed) input.apply(this.#state);
    };
    this.#compare(replay, (correction, before, after) => correction.rebased(before, after, this.#jumped, now));
    this.#jumped = false;
  }

  /**
   * @param {"predicted" | "smooth"} view
   * @param {string} name
   * @param {number} now
   */
  read(view, name, now) {
    const correction = this.#corrections.get(name);
    return correction ? fromLanes(correction[view](lanesOf(this.#state[name]), now)) : this.#state[name];
  }

  /**
   * @param {() => void} change
   * @param {(correction: Correction, before: number[], after: number[]) => void} tell
   */
  #compare(change, tell) {
    const before = Array.from(this.#corrections.keys(), (name) => lanesOf(this.#state[name]));
    change();
    [...this.#corrections].forEach(([name, correction], i) => tell(correction, before[i], lanesOf(this.#state[name])));
  }
}
