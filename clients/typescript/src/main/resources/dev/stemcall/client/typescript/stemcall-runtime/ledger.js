import { BadValue } from "./errors.js";
import { Frame, frame } from "./frames.js";

const ACK_FRAMES = 64;
const ACK_BYTES = 16 * 1024;

/** What a resume needs: how many counted frames have arrived, and those that the host hasn't acknowledged. */
export class Ledger {
  received = 0;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  unacknowledged = [];
  unacknowledgedBytes = 0;
  #acknowledged = 0;
  #framesSinceAck = 0;
  #bytesSinceAck = 0;
  /** @type {WeakSet<Uint8Array>} Frames that were queued while the link was down, and no socket has had since. */
  #unsent = new WeakSet();
  /** @type {WeakSet<Uint8Array>} */
  #withdrawn = new WeakSet();

  /**
   * @param {Uint8Array<ArrayBuffer>} frame
   * @param {boolean} sent
   */
  keep(frame, sent) {
    this.unacknowledged.push(frame);
    this.unacknowledgedBytes += frame.length;
    if (!sent) this.#unsent.add(frame);
  }

  /**
   * Leaves a frame out of the next resume.
   * @param {Uint8Array} frame
   * @returns {boolean} whether it has never left the client
   */
  withdraw(frame) {
    this.#withdrawn.add(frame);
    return this.#unsent.has(frame);
  }

  /**
   * @param {number} count how many frames the host has received
   * @returns the frames to send on the new socket
   */
  resume(count) {
    this.release(count);
    this.unacknowledged = this.unacknowledged.filter((frame) => !this.#withdrawn.has(frame));
    this.unacknowledgedBytes = this.unacknowledged.reduce((sum, frame) => sum + frame.length, 0);
    this.#unsent = new WeakSet();
    return this.unacknowledged;
  }

  /** @param {number} count how many frames the host has received */
  release(count) {
    const more = count - this.#acknowledged;
    if (more < 0 || more > this.unacknowledged.length)
      throw new BadValue("the host acknowledged an invalid number of frames");
    for (const frame of this.unacknowledged.splice(0, more)) this.unacknowledgedBytes -= frame.length;
    this.#acknowledged = count;
  }

  /**
   * @param {number} bytes the size of a frame that has arrived
   * @returns {boolean} whether an Ack is due
   */
  count(bytes) {
    this.received++;
    this.#bytesSinceAck += bytes;
    return ++this.#framesSinceAck >= ACK_FRAMES || this.#bytesSinceAck >= ACK_BYTES;
  }

  ack() {
    this.#framesSinceAck = this.#bytesSinceAck = 0;
    return frame(Frame.Ack, (out) => out.ident(this.received));
  }
}
