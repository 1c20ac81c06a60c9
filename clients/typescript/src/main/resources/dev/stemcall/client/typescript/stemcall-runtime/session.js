import { BadValue } from "./errors.js";
import { Frame } from "./frames.js";
import { Incoming } from "./incoming.js";
import { Me } from "./objects.js";
import { Outgoing } from "./outgoing.js";
import { Replica } from "./replica.js";
import { Timeline } from "./timeline.js";
/** @import { Code } from "./api.js" */
/** @import { Reader } from "./bytes.js" */
/** @import { Callbacks } from "./callbacks.js" */
/** @import { Contract } from "./contract.js" */
/** @import { Welcome } from "./handshake.js" */
/** @import { Link } from "./link.js" */
/** @import { Motion } from "./motion.js" */

/**
 * @typedef {object} Context
 * @property {Contract} contract
 * @property {Callbacks} callbacks
 * @property {() => void} leave
 * @property {Set<Motion>} controlled
 * @property {Link} link of the latest login, as the next two are
 * @property {Welcome} welcome
 * @property {Timeline} timeline
 */

/** One player, from its first Welcome on: gives each frame to the part that it is for. */
export class Session {
  /** @type {Me | null} Set from the player's Appear until the login ends. */
  player = null;
  #context;
  #outgoing;
  #replica;
  #incoming;

  /** @param {Omit<Context, "controlled" | "timeline">} parts */
  constructor(parts) {
    /** @type {Context} */
    const context = { ...parts, controlled: new Set(), timeline: new Timeline() };
    this.#context = context;
    this.#outgoing = new Outgoing(context);
    this.#replica = new Replica(context, this.#outgoing);
    this.#incoming = new Incoming({ ...context }, this.#replica.world);
  }

  /**
   * Goes on with a new login.
   * @param {Link} link
   * @param {Welcome} welcome
   */
  restart(link, welcome) {
    Object.assign(this.#context, { link, welcome, timeline: new Timeline() });
    // A copy, so that a handler that answers late answers on the link that asked.
    this.#incoming = new Incoming({ ...this.#context }, this.#replica.world);
  }

  /**
   * @param {number} kind
   * @param {Reader} body
   */
  receive(kind, body) {
    try {
      this.#dispatch(kind, body);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      this.#context.link.close("Protocol", `a frame of kind ${kind}: ${error.message}`);
    }
  }

  /**
   * @param {Code} code
   * @param {string} reason
   */
  end(code, reason) {
    this.player = null;
    this.#outgoing.abandon(`${code}: ${reason}`);
    this.#context.controlled.forEach((motion) => motion.end());
  }

  /** Makes everything but the player vanish, before a new login. */
  clearWorld() {
    this.#replica.clear();
  }

  /**
   * @param {number} kind
   * @param {Reader} body
   */
  #dispatch(kind, body) {
    switch (kind) {
      case Frame.Call:
      case Frame.Request:
      case Frame.Relayed:
        return this.#incoming.receive(kind, body);
      case Frame.Reply:
        return this.#outgoing.replied(body);
      case Frame.Fail:
        return this.#outgoing.failed(body);
      case Frame.Intern:
        return this.#context.contract.hstrings.learn(body.string());
      case Frame.Kind:
        return this.#replica.decoder.kind(body);
      case Frame.Jump:
        this.#replica.decoder.jump(body.ident());
        return body.requireEnd();
      case Frame.Time:
        this.#context.timeline.dated(body.uint32(), performance.now());
        return body.requireEnd();
      case Frame.Confirm: {
        const sequence = body.varint();
        body.requireEnd();
        return this.#context.controlled.forEach((motion) => motion.confirm(sequence));
      }
      case Frame.Appear: {
        const object = this.#replica.appear(body);
        if (object instanceof Me) this.player = object;
        else if (object) this.#context.callbacks.fire("appear", object);
        return;
      }
      case Frame.Vanish:
        return this.#replica.vanish(body.ident());
      case Frame.Change:
        return this.#replica.change(body);
      case Frame.Place:
        return this.#replica.place(body);
      case Frame.Member:
        return this.#replica.member(body);
    }
  }
}
