import { sameValue } from "./collections.js";
import { Area, Entity, GameObject, Me, Player } from "./objects.js";
import { WorldDecoder } from "./world-decoder.js";
import { World } from "./world.js";
/** @import { Reader } from "./bytes.js" */
/** @import { State } from "./objects.js" */
/** @import { Outgoing } from "./outgoing.js" */
/** @import { Context } from "./session.js" */
/** @import { Assignment } from "./world-decoder.js" */

/** @typedef {{ object: GameObject, state: State }} Seen */

const FAMILIES = { player: Player, area: Area, entity: Entity };

/** Applies the host's frames to this client's world. A frame is applied whole before its hooks run. */
export class Replica {
  /** @type {Map<number, Seen>} */
  #seen = new Map();
  world = new World(this.#seen);
  #context;
  #shared;
  /** @type {Seen | null} */
  #own = null;

  /**
   * @param {Context} context
   * @param {Outgoing} outgoing
   */
  constructor(context, outgoing) {
    this.#context = context;
    this.#shared = { world: this.world, outgoing, context };
    this.decoder = this.#newDecoder();
  }

  /** Makes room for the world of a new login. */
  clear() {
    for (const seen of [...this.#seen.values()].reverse()) if (seen !== this.#own) this.vanish(seen.state.id);
    this.decoder = this.#newDecoder();
  }

  /**
   * @param {Reader} body
   * @returns {GameObject | null} a new object, which the caller announces, or null after a refresh
   */
  appear(body) {
    const { id, kind, name, area, owner, values, refresh } = this.decoder.appear(body);
    const own = id === this.#context.welcome.player;
    if (own && !refresh && this.#own) return this.#renew(this.#own, id, values);
    const seen = this.#seen.get(id);
    if (seen) {
      this.#update(seen, values, area, owner, seen.state.area !== area || seen.state.owner !== owner);
      return null;
    }
    /** @type {State} */
    const state = { id, kind: kind.name, name, area, owner, members: new Set(), properties: Object.create(null) };
    for (const { name, codec } of kind.declared) state.properties[name] = codec.zero();
    for (const { property, value } of values) state.properties[property.name] = value;
    const Family = own ? Me : FAMILIES[kind.family];
    const object = GameObject.withFields(new Family(state, this.#shared));
    const added = { object, state };
    this.#seen.set(id, added);
    if (own) this.#own = added;
    return object;
  }

  /** @param {number} id */
  vanish(id) {
    const seen = this.#seen.get(id);
    if (!seen) return;
    this.decoder.forget(id);
    this.#seen.delete(id);
    seen.state.members.clear();
    seen.state.motion?.end();
    this.#context.callbacks.fire("vanish", seen.object);
  }

  /** @param {Reader} body */
  change(body) {
    const values = this.decoder.change(body);
    this.#assign(values);
    this.#announce(values);
  }

  /** @param {Reader} body */
  place(body) {
    const [id, area, owner] = [body.ident(), body.ident(), body.ident()];
    const seen = this.#seen.get(id);
    if (seen) this.#update(seen, this.decoder.place(id, owner, this.#context.welcome.player), area, owner, true);
  }

  /** @param {Reader} body */
  member(body) {
    const area = this.#seen.get(body.ident());
    const player = this.#seen.get(body.ident());
    const present = body.bool();
    if (!area || !player) return;
    if (present) area.state.members.add(player.state.id);
    else area.state.members.delete(player.state.id);
    this.#context.callbacks.fire("member", area.object, player.object, present);
  }

  #newDecoder() {
    return new WorldDecoder(this.#context.contract, (error) => this.#context.callbacks.report(error));
  }

  /**
   * Gives the application's player object the id and values of a new login.
   * @param {Seen} own
   * @param {number} id
   * @param {Assignment[]} values
   */
  #renew(own, id, values) {
    this.#seen.delete(own.state.id);
    this.#seen.set(id, own);
    own.object.id = own.state.id = id;
    own.state.motion?.end();
    this.#assign(values);
    return own.object;
  }

  /**
   * Takes the values that differ, and the area and owner.
   * @param {Seen} seen
   * @param {Assignment[]} values
   * @param {number} area
   * @param {number} owner
   * @param {boolean} placed
   */
  #update({ object, state }, values, area, owner, placed) {
    const changed = values.filter(({ property, value }) => !sameValue(state.properties[property.name], value));
    this.#assign(changed);
    Object.assign(state, { area, owner });
    if (placed) this.#context.callbacks.fire("place", object);
    this.#announce(changed);
  }

  /** @param {Assignment[]} values */
  #assign(values) {
    for (const { id, property, value, jumped } of values) {
      const state = this.#seen.get(id)?.state;
      if (state) state.properties[property.name] = value;
      state?.motion?.changed(property.name, jumped);
    }
  }

  /** @param {Assignment[]} values */
  #announce(values) {
    for (const { id, property } of values) {
      const seen = this.#seen.get(id);
      if (seen) this.#context.callbacks.fire("change", seen.object, property.name);
    }
  }
}
