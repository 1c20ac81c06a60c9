import { fromLanes, isSmoothable, lanesOf } from "./lanes.js";
import { Prediction } from "./prediction.js";
import { Track } from "./track.js";
/** @import { Call, Property } from "./contract.js" */
/** @import { State } from "./objects.js" */
/** @import { Outgoing } from "./outgoing.js" */
/** @import { Context } from "./session.js" */

/** Ticks that are later than this are skipped, because the host would not run such a burst. */
const MAX_CATCH_UP_MS = 100;
const MAX_UNCONFIRMED_MS = 2000;

/**
 * @typedef {object} Control
 * @property {Call} call
 * @property {number} periodMs
 * @property {number} dueAt
 * @property {() => unknown} sample
 * @property {(state: any, ...values: any[]) => void} simulate
 * @property {ReturnType<typeof setTimeout>} [timer]
 */

/** One object's `smooth`, `predicted` and `control`. It is made when the application first uses one of them. */
export class Motion {
  #state;
  #context;
  #outgoing;
  #declared;
  /** @type {Map<string, Track>} */
  #tracks = new Map();
  /** @type {Map<string, Control>} By the call's name. */
  #controls = new Map();
  /** @type {Prediction | null} */
  #prediction = null;
  #running = false;

  /**
   * @param {State} state
   * @param {Context} context
   * @param {Outgoing} outgoing
   */
  constructor(state, context, outgoing) {
    this.#state = state;
    this.#context = context;
    this.#outgoing = outgoing;
    this.#declared = context.contract.kinds.get(state.kind)?.properties ?? [];
    const smoothable = this.#declared.filter(({ type }) => isSmoothable(type));
    this.smooth = this.#view("smooth", smoothable);
    this.predicted = this.#view("predicted", this.#declared);
  }

  /**
   * @param {Call} call
   * @param {Control["sample"]} sample
   * @param {Control["simulate"]} simulate
   */
  control(call, sample, simulate) {
    const control = { call, periodMs: 1000 / call.input, dueAt: performance.now(), sample, simulate };
    clearTimeout(this.#controls.get(call.name)?.timer);
    this.#controls.set(call.name, control);
    this.#prediction ??= new Prediction(this.#state.properties, this.#declared);
    this.#context.controlled.add(this);
    this.#schedule(control);
    return { stop: () => this.#stop(control) };
  }

  /**
   * @param {string} name of a property that has a new value
   * @param {boolean} jumped
   */
  changed(name, jumped) {
    const now = performance.now();
    this.#tracks.get(name)?.add(lanesOf(this.#state.properties[name]), jumped, now);
    this.#guard(() => this.#prediction?.changed(jumped, now));
  }

  /** @param {number} sequence */
  confirm(sequence) {
    this.#guard(() => this.#prediction?.confirm(sequence, performance.now()));
  }

  /** Stops the controls, and forgets past values. */
  end() {
    this.#controls.forEach((control) => this.#stop(control));
    this.#tracks.clear();
  }

  /**
   * @param {"smooth" | "predicted"} view
   * @param {Property[]} properties
   * @returns {Readonly<Record<string, any>>}
   */
  #view(view, properties) {
    const values = Object.create(null);
    for (const { name } of properties) {
      Object.defineProperty(values, name, { enumerable: true, get: () => this.#read(view, name) });
    }
    return Object.freeze(values);
  }

  /**
   * @param {"smooth" | "predicted"} view
   * @param {string} name
   */
  #read(view, name) {
    // A timer may fire after the frame that an input belongs to.
    this.#controls.forEach((control) => this.#run(control));
    const now = performance.now();
    if (this.#prediction) return this.#prediction.read(view, name, now);
    if (view === "predicted") return this.#state.properties[name];
    const { timeline } = this.#context;
    const track = this.#tracks.get(name) ?? new Track(timeline, lanesOf(this.#state.properties[name]));
    this.#tracks.set(name, track);
    timeline.used = true;
    return fromLanes(track.read(now));
  }

  /** @param {Control} control */
  #schedule(control) {
    const fire = () => {
      this.#run(control);
      if (this.#isActive(control)) this.#schedule(control);
    };
    control.timer = setTimeout(fire, Math.max(0, Math.ceil(control.dueAt - performance.now())));
  }

  /** @param {Control} control */
  #run(control) {
    const now = performance.now();
    if (this.#running || now < control.dueAt) return;
    if (now - control.dueAt > MAX_CATCH_UP_MS + control.periodMs) control.dueAt = now;
    for (; control.dueAt <= now && this.#isActive(control); control.dueAt += control.periodMs) {
      this.#guard(() => this.#prediction?.tick(this.#input(control), control, control.dueAt));
    }
  }

  /** @param {Control} control */
  #input({ call, periodMs, sample, simulate }) {
    const { link } = this.#context;
    const behindMs = (this.#prediction?.unconfirmed.length ?? 0) * periodMs;
    const sampled = link.state === "online" && !link.full && behindMs < MAX_UNCONFIRMED_MS ? sample() : null;
    if (sampled === null || sampled === undefined) return null;
    if (!Array.isArray(sampled))
      throw new TypeError(`sample must return an array of ${call.name}'s arguments, or null`);
    const { sequence, values } = this.#outgoing.input(call, this.#state.id, sampled);
    return { sequence, apply: (/** @type {unknown} */ state) => simulate(state, ...structuredClone(values)) };
  }

  /**
   * The application's functions run in here. They may read this object, and an error would repeat at every tick.
   * @param {() => void} work
   */
  #guard(work) {
    this.#running = true;
    try {
      work();
    } catch (error) {
      console.error(`The control of ${this.#state.kind} ${this.#state.id} failed, and has stopped:`, error);
      this.#controls.forEach((control) => this.#stop(control));
    } finally {
      this.#running = false;
    }
  }

  /** @param {Control} control */
  #isActive(control) {
    return this.#controls.get(control.call.name) === control;
  }

  /** @param {Control} control */
  #stop(control) {
    clearTimeout(control.timer);
    if (this.#isActive(control)) this.#controls.delete(control.call.name);
    if (this.#controls.size > 0) return;
    this.#prediction = null;
    this.#context.controlled.delete(this);
  }
}
