import { BadValue, CallError } from "./errors.js";
import { readKind } from "./kinds.js";
import { Slot } from "./slot.js";
/** @import { Reader } from "./bytes.js" */
/** @import { Contract, Property } from "./contract.js" */
/** @import { KindTable } from "./kinds.js" */

/** @typedef {{ id: number, handle: number, kind: KindTable, slots: Slot[], owner: number, jumped: boolean }} Tracked */
/** @typedef {{ id: number, property: Property, value: unknown, jumped: boolean }} Assignment */

/**
 * Turns one player's world frames into whole values. It keeps its own state, apart from what the application sees, so a
 * frame is checked to its end before any of it shows. A malformed frame throws BadValue, and ends the decoder's use.
 */
export class WorldDecoder {
  /** @type {Map<number, KindTable>} */
  #kinds = new Map();
  /** @type {Map<number, Tracked>} */
  #byId = new Map();
  /** @type {Map<number, Tracked>} */
  #byHandle = new Map();
  /** @type {Set<Property>} */
  #reportedOutdated = new Set();
  #contract;
  #report;

  /**
   * @param {Contract} contract
   * @param {(error: CallError) => void} report is told of an outdated property and of a value that can't be read
   */
  constructor(contract, report) {
    this.#contract = contract;
    this.#report = report;
  }

  /** @param {Reader} body */
  kind(body) {
    const number = body.varint();
    const kind = readKind(body, this.#contract);
    this.#kinds.set(number, kind);
    kind.declared.forEach((property, i) => {
      if (kind.indexes[i] >= 0 || this.#reportedOutdated.has(property)) return;
      this.#reportedOutdated.add(property);
      const reason = `the host has changed or removed the property ${kind.name}.${property.name}`;
      this.#report(new CallError("Outdated", `${reason}; reload the page or generate the client again`));
    });
  }

  /**
   * @param {Reader} body
   * @returns the object, with a value for each declared property except those that could not be read
   */
  appear(body) {
    const [id, handle, kind] = [body.ident(), body.varint(), this.#kinds.get(body.varint())];
    if (!kind) throw new BadValue("an object's kind has not been described");
    const old = this.forget(id);
    if (old && (old.kind.family !== kind.family || old.kind.name !== kind.name)) {
      throw new BadValue("an object has changed its kind");
    }
    const name = kind.family === "area" ? body.string() : "";
    const [area, owner] = kind.family === "entity" ? [body.ident(), body.ident()] : [0, 0];
    const object = { id, handle, kind, slots: kind.columns.map((column) => new Slot(column)), owner, jumped: false };
    while (body.remaining > 0) slotOf(object, body.varint()).read(body, this.#report);
    this.#byId.set(id, object);
    this.#byHandle.set(handle, object);
    /** @type {Assignment[]} */
    const values = kind.declared.flatMap((property, i) => {
      const slot = object.slots[kind.indexes[i]];
      if (slot?.stale) return [];
      return { id, property, value: slot ? slot.value : property.codec.zero(), jumped: old?.jumped ?? false };
    });
    return { id, kind, name, area, owner, values, refresh: old !== undefined };
  }

  /** @param {Reader} body */
  change(body) {
    /** @type {Assignment[]} */
    const assignments = [];
    const jumped = [];
    while (body.remaining > 0) {
      const key = body.varint();
      const object = this.#byHandle.get(Math.floor(key / 2));
      if (!object) throw new BadValue("a handle refers to no object");
      const slot = slotOf(object, key % 2 === 1 ? body.varint() : 0);
      if (slot.read(body, this.#report) && slot.property) {
        assignments.push({ id: object.id, property: slot.property, value: slot.value, jumped: object.jumped });
      }
      if (object.jumped) jumped.push(object);
    }
    for (const object of jumped) object.jumped = false;
    return assignments;
  }

  /**
   * Gives an entity its new owner.
   * @param {number} id
   * @param {number} owner
   * @param {number} player
   * @returns {Assignment[]} the values that the player loses by that
   */
  place(id, owner, player) {
    const entity = this.#byId.get(id);
    if (!entity) return [];
    const disowned = entity.owner === player && owner !== player;
    entity.owner = owner;
    return entity.slots.flatMap((slot) => {
      if (!disowned || !slot.property?.ownerOnly) return [];
      slot.zero();
      return { id, property: slot.property, value: slot.value, jumped: false };
    });
  }

  /** @param {number} id */
  jump(id) {
    const object = this.#byId.get(id);
    if (object) object.jumped = true;
  }

  /** @param {number} id */
  forget(id) {
    const object = this.#byId.get(id);
    this.#byId.delete(id);
    if (object && this.#byHandle.get(object.handle) === object) this.#byHandle.delete(object.handle);
    return object;
  }
}

/**
 * @param {Tracked} object
 * @param {number} index
 */
function slotOf({ slots }, index) {
  if (index >= slots.length) throw new BadValue("a property's index is out of range for its kind");
  return slots[index];
}
