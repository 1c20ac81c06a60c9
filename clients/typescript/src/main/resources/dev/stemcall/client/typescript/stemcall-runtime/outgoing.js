import { Reader } from "./bytes.js";
import { BadValue, CallError, codeNamed, under } from "./errors.js";
import { Frame, frame } from "./frames.js";
import { ident } from "./scalars.js";
/** @import { Audience } from "./api.js" */
/** @import { Writer } from "./bytes.js" */
/** @import { Context } from "./session.js" */
/** @import { Call } from "./contract.js" */

/** @type {Audience[]} In the order of their numbers, from 1. */
const AUDIENCES = ["AllClients", "OtherClients", "AllClientsInArea", "OtherClientsInArea", "SingleClient"];

/** @typedef {Record<string, (...values: unknown[]) => unknown>} Calls */
/** @typedef {{ call: Call, resolve(value: unknown): void, reject(error: CallError): void, timer: ReturnType<typeof setTimeout> }} Open */

/** The calls that this client sends, and the answers to them. */
export class Outgoing {
  #context;
  #calls;
  /** @type {Map<number, Open>} By ticket. */
  #open = new Map();
  #ticket = 0;
  #sequence = 0;
  /** @type {number | null} */
  #seen = null;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#calls = [...context.contract.calls.values()];
  }

  /**
   * @param {string | null} kind the addressed object's, or null for the calls without `On`
   * @param {number} object
   */
  serverCalls(kind, object) {
    return table(
      this.#calls.filter((call) => call.toServer && call.on === kind),
      (call, values) =>
        call.request ? this.#request(call, object, values) : void this.#send("Call", call, object, values, () => {}),
    );
  }

  /**
   * @param {string | null} kind
   * @param {number} object
   * @param {Audience} audience
   * @param {number} [receiver]
   */
  relays(kind, object, audience, receiver) {
    if (!AUDIENCES.includes(audience)) throw new TypeError(`The audience must be one of ${AUDIENCES.join(", ")}`);
    if ((audience === "SingleClient") !== (receiver !== undefined)) {
      throw new TypeError("SingleClient needs a player's id, and the other audiences don't take one");
    }
    return table(
      this.#calls.filter((call) => call.relay.length > 0 && call.on === kind),
      (call, values) => {
        if (!call.relay.includes(audience)) {
          throw new CallError("Forbidden", `it may be relayed only to ${call.relay.join(" or ")}`, call.name);
        }
        this.#send("Relay", call, object, values, (out) => {
          try {
            out.uint8(AUDIENCES.indexOf(audience) + 1).ident(ident(receiver ?? 0));
          } catch (error) {
            throw under(error, "the receiver's id");
          }
        });
      },
    );
  }

  /**
   * @param {Call} call
   * @param {number} object
   * @param {unknown[]} values
   * @returns its sequence number, and the arguments as the host will read them
   */
  input(call, object, values) {
    const sequence = this.#sequence + 1;
    const { sent, bytes } = this.#send("Input", call, object, values, (out) => out.uint32(sequence));
    this.#sequence = sequence;
    return { sequence, values: call.readArguments(new Reader(sent.subarray(sent.length - bytes)), Infinity) };
  }

  /** @param {Reader} body of a Reply */
  replied(body) {
    const { callbacks, welcome } = this.#context;
    const open = this.#settle(body.uint32());
    if (!open) return;
    try {
      const bytes = body.remaining;
      const result = open.call.readResult(body, welcome.ceiling);
      callbacks.trace("received", "Reply", open.call.name, bytes, open.call.result ? [result] : []);
      open.resolve(result);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      under(error, "the result");
      open.reject(error.in(open.call.name));
    }
  }

  /** @param {Reader} body of a Fail */
  failed(body) {
    const { callbacks, contract } = this.#context;
    const name = contract.calls.get(body.uint32())?.name;
    const ticket = body.uint32();
    const error = new CallError(codeNamed(body.uint8()), body.string(), name);
    callbacks.traceFail("received", error);
    if (ticket === 0) callbacks.report(error);
    else this.#settle(ticket)?.reject(error);
  }

  /** @param {string} why the player is gone. Whether an open request ran is unknown, which is what Timeout says. */
  abandon(why) {
    this.#sequence = 0;
    this.#seen = null;
    for (const [ticket, { call }] of this.#open) {
      this.#settle(ticket)?.reject(new CallError("Timeout", `closed before the answer came (${why})`, call.name));
    }
  }

  /**
   * @param {Call} call
   * @param {number} object
   * @param {unknown[]} values
   */
  #request(call, object, values) {
    const { link, welcome } = this.#context;
    return new Promise((resolve, reject) => {
      do this.#ticket = (this.#ticket % 0xffff_ffff) + 1;
      while (this.#open.has(this.#ticket));
      const ticket = this.#ticket;
      const { sent } = this.#send("Request", call, object, values, (out) => out.uint32(ticket));
      if (link.state === "ended") throw new CallError("Unavailable", "the player has left", call.name);
      const ms = call.timeoutMs || welcome.requestMs;
      const expire = () =>
        this.#settle(ticket)?.reject(
          link.withdraw(sent)
            ? new CallError("Unavailable", `it could not be sent within ${ms} ms`, call.name)
            : new CallError("Timeout", `no answer within ${ms} ms`, call.name),
        );
      this.#open.set(ticket, {
        call,
        resolve,
        reject,
        timer: setTimeout(expire, Math.min(ms || Infinity, 2 ** 31 - 1)),
      });
    });
  }

  /**
   * @param {"Call" | "Request" | "Relay" | "Input"} kind
   * @param {Call} call
   * @param {number} object
   * @param {unknown[]} values
   * @param {(out: Writer) => unknown} writeHeader what lies between the call's id and the object
   */
  #send(kind, call, object, values, writeHeader) {
    const { callbacks, link, welcome } = this.#context;
    if (link.full) throw new CallError("Unavailable", "the send buffer is full (maxBufferedBytes)", call.name);
    let bytes = 0;
    const sent = frame(Frame[kind], (out) => {
      try {
        writeHeader(out.uint32(call.id));
        if (call.on) out.ident(object);
        bytes = call.writeArguments(out, values, welcome.ceiling);
      } catch (error) {
        throw error instanceof BadValue ? error.in(call.name) : error;
      }
    });
    if (kind !== "Relay" && link.state !== "ended") this.#sendSeen();
    link.send(sent);
    if (link.state !== "ended")
      callbacks.trace("sent", kind === "Input" ? "Call" : kind, call.name, bytes, values, object);
    return { sent, bytes };
  }

  /** Tells the host which moment the screen shows, if it keeps a history and doesn't know. */
  #sendSeen() {
    const { contract, link, timeline } = this.#context;
    const seen = contract.hasHistory ? timeline.seen(performance.now()) : null;
    if (seen === null || seen === this.#seen) return;
    this.#seen = seen;
    link.send(frame(Frame.Seen, (out) => out.uint32(seen)));
  }

  /** @param {number} ticket */
  #settle(ticket) {
    const open = this.#open.get(ticket);
    this.#open.delete(ticket);
    clearTimeout(open?.timer);
    return open;
  }
}

/**
 * A function for each call. It has no prototype, so a call may have any name.
 * @param {Call[]} calls
 * @param {(call: Call, values: unknown[]) => unknown} send
 * @returns {Calls}
 */
function table(calls, send) {
  /** @type {Calls} */
  const functions = Object.create(null);
  for (const call of calls) functions[call.name] = (...values) => send(call, values);
  return functions;
}
