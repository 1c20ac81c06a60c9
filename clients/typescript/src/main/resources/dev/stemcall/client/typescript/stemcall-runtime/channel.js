import { Reader, joined } from "./bytes.js";
import { BadValue } from "./errors.js";
import { Splitter } from "./frames.js";
/** @import { Transport } from "./api.js" */

/**
 * @typedef {object} ChannelEvents
 * @property {() => void} opened
 * @property {(kind: number, body: Reader) => void} frame
 * @property {(why: string) => void} lost
 * @property {(error: BadValue) => void} broken the host's bytes break the protocol
 */

/**
 * Frames over one socket. What one turn sends goes out together. Sending and receiving wait for no timer, so a
 * background tab keeps up; the one timer here only notices silence. No event follows `close`.
 */
export class Channel {
  #socket;
  #events;
  splitter = new Splitter();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #outbox = [];
  #outboxBytes = 0;
  #closed = false;
  #heardAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;

  /**
   * @param {Transport} transport
   * @param {URL} url
   * @param {ChannelEvents} events
   */
  constructor(transport, url, events) {
    this.#events = events;
    this.#socket = transport(url, {
      opened: () => this.#closed || events.opened(),
      received: (bytes) => this.#receive(bytes),
      lost: (why) => this.lose(why),
    });
  }

  get unsentBytes() {
    return this.#outboxBytes + (this.#socket.unsentBytes?.() ?? 0);
  }

  /** @param {Uint8Array<ArrayBuffer>} frame */
  send(frame) {
    this.#outboxBytes += frame.length;
    if (this.#outbox.push(frame) === 1) queueMicrotask(() => this.flush());
  }

  /** @param {number} ms how long the host may be silent from now on, or 0 forever */
  tolerate(ms) {
    clearTimeout(this.#silence);
    this.#heardAt = performance.now();
    const check = () => {
      const left = this.#heardAt + ms - performance.now();
      if (left > 0) this.#silence = setTimeout(check, left);
      else this.lose(`the host was silent for ${ms} ms`);
    };
    if (ms > 0) check();
  }

  close() {
    if (this.#closed) return;
    this.flush();
    this.#closed = true;
    clearTimeout(this.#silence);
    this.#socket.close();
  }

  flush() {
    const frames = this.#outbox;
    this.#outbox = [];
    this.#outboxBytes = 0;
    if (frames.length > 0 && !this.#closed) this.#socket.send(frames.length === 1 ? frames[0] : joined(frames));
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    if (this.#closed) return;
    this.#heardAt = performance.now();
    try {
      for (const frame of this.splitter.feed(bytes)) {
        const body = new Reader(frame);
        this.#events.frame(body.uint8(), body);
        if (this.#closed) return;
      }
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      this.#events.broken(error);
    }
  }

  /** @param {string} why */
  lose(why) {
    if (this.#closed) return;
    this.#outbox = [];
    this.close();
    this.#events.lost(why);
  }
}
