// Players, areas and entities as the application holds them. Each reads a State, which only the Replica changes.
import { Motion } from "./motion.js";
/** @import { Audience } from "./api.js" */
/** @import { Calls, Outgoing } from "./outgoing.js" */
/** @import { Context } from "./session.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} State
 * @property {number} id
 * @property {string} kind
 * @property {string} name
 * @property {number} area
 * @property {number} owner
 * @property {Set<number>} members
 * @property {Record<string, unknown>} properties
 * @property {Motion} [motion]
 */

/** @typedef {{ world: World, outgoing: Outgoing, context: Context }} Shared what all of a player's objects share */

/** The members that a declared property of the same name hides. */
const HIDEABLE = ["smooth", "predicted", "control", "ping", "serverTime"];

export class GameObject {
  #state;
  #shared;

  /**
   * @param {State} state
   * @param {Shared} shared
   */
  constructor(state, shared) {
    this.#state = state;
    this.#shared = shared;
    this.id = state.id;
    this.kind = state.kind;
    this.properties = state.properties;
  }

  get alive() {
    return this.#shared.world.find(this.id) === this;
  }

  get smooth() {
    return this.#motion.smooth;
  }

  get predicted() {
    return this.#motion.predicted;
  }

  /**
   * @param {string} name
   * @param {() => unknown} sample
   * @param {(state: any, ...values: any[]) => void} simulate
   */
  control(name, sample, simulate) {
    const { contract, link } = this.#shared.context;
    const on = this instanceof Me ? null : this.kind;
    const inputs = [...contract.calls.values()].filter((call) => call.input > 0 && call.on === on);
    const call = inputs.find((input) => input.name === name);
    if (!call) {
      const names = inputs.map((input) => input.name).join(", ") || "none";
      throw new TypeError(`${name} is not an Input call of this ${this.kind}. It has ${names}`);
    }
    if (typeof sample !== "function" || typeof simulate !== "function") {
      throw new TypeError("control takes a call's name and two functions: sample and simulate");
    }
    return this.alive && link.state !== "ended" ? this.#motion.control(call, sample, simulate) : { stop() {} };
  }

  get #motion() {
    return (this.#state.motion ??= new Motion(this.#state, this.#shared.context, this.#shared.outgoing));
  }

  /**
   * Gives each property a read-only field, unless a member has its name.
   * @param {GameObject} object
   */
  static withFields(object) {
    for (const name of Object.keys(object.properties)) {
      if (name in object && !(name in Object.prototype) && !HIDEABLE.includes(name)) continue;
      Object.defineProperty(object, name, { enumerable: true, get: () => object.properties[name] });
    }
    return object;
  }
}

export class Player extends GameObject {
  #world;

  /**
   * @param {State} state
   * @param {Shared} shared
   */
  constructor(state, shared) {
    super(state, shared);
    this.#world = shared.world;
    this.family = "player";
  }

  get areas() {
    return this.#world.areas.filter((area) => area.players.includes(this));
  }
}

/** The client's own player. After a new login it is the same object, with a new id. */
export class Me extends Player {
  #context;
  #outgoing;

  /**
   * @param {State} state
   * @param {Shared} shared
   */
  constructor(state, shared) {
    super(state, shared);
    this.#context = shared.context;
    this.#outgoing = shared.outgoing;
    this.world = shared.world;
    this.ServerCall = shared.outgoing.serverCalls(null, 0);
  }

  get account() {
    return this.#context.welcome.account;
  }

  get roles() {
    return this.#context.welcome.roles;
  }

  get ping() {
    return this.#context.link.clock().ping;
  }

  get serverTime() {
    return this.#context.link.clock().serverTime;
  }

  get online() {
    return this.#context.link.state === "online";
  }

  /**
   * @param {Audience} audience
   * @param {number} [receiver]
   */
  relay(audience, receiver) {
    return this.#outgoing.relays(null, 0, audience, receiver);
  }

  dropLink() {
    this.#context.link.drop();
  }

  close() {
    this.#context.leave();
  }
}

/** An area or an entity, which calls may be addressed to. */
class Addressable extends GameObject {
  #outgoing;
  /** @type {Calls | undefined} */
  #serverCalls;

  /**
   * @param {State} state
   * @param {Shared} shared
   */
  constructor(state, shared) {
    super(state, shared);
    this.#outgoing = shared.outgoing;
  }

  get ServerCall() {
    return (this.#serverCalls ??= this.#outgoing.serverCalls(this.kind, this.id));
  }

  /**
   * @param {Audience} audience
   * @param {number} [receiver]
   */
  relay(audience, receiver) {
    return this.#outgoing.relays(this.kind, this.id, audience, receiver);
  }
}

export class Area extends Addressable {
  #members;
  #world;

  /**
   * @param {State} state
   * @param {Shared} shared
   */
  constructor(state, shared) {
    super(state, shared);
    this.#members = state.members;
    this.#world = shared.world;
    this.family = "area";
    this.name = state.name;
  }

  /** @returns {Player[]} */
  get players() {
    return Array.from(this.#members, (id) => this.#world.find(id)).filter((member) => member instanceof Player);
  }

  /** @returns {Entity[]} */
  get entities() {
    return this.#world.entities.filter((entity) => entity.area === this);
  }
}

export class Entity extends Addressable {
  #state;
  #world;

  /**
   * @param {State} state
   * @param {Shared} shared
   */
  constructor(state, shared) {
    super(state, shared);
    this.#state = state;
    this.#world = shared.world;
    this.family = "entity";
  }

  get area() {
    return this.#world.find(this.#state.area);
  }

  get owner() {
    return this.#world.find(this.#state.owner);
  }

  get ownerId() {
    return this.#state.owner;
  }
}
