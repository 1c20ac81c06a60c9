// Kind frames: the host's table of a kind's properties, matched with this client's declarations.
import { BadValue } from "./errors.js";
import { ValueForm } from "./frames.js";
/** @import { KindJson } from "./api.js" */
/** @import { Reader } from "./bytes.js" */
/** @import { Contract, Property } from "./contract.js" */
/** @import { Codec } from "./scalars.js" */

/** @type {KindJson["family"][]} In the order of their numbers, from 1. */
const FAMILIES = ["player", "area", "entity"];

/**
 * How one property travels.
 * @typedef {object} Column
 * @property {Property | undefined} property undefined if this client doesn't declare it
 * @property {number} form
 * @property {number} size the bytes of a Fixed value, or the lanes of a Quantized one
 * @property {number} numerator
 * @property {number} denominator
 */

/** @typedef {ReturnType<typeof readKind>} KindTable */

/**
 * @param {Reader} body after the kind's number
 * @param {Contract} contract
 */
export function readKind(body, contract) {
  const family = FAMILIES[body.uint8() - 1];
  if (!family) throw new BadValue("a kind is not a player, an area or an entity");
  const name = body.string();
  const kind = contract.kinds.get(name);
  const declared = kind?.properties ?? [];
  const byId = new Map(kind?.family === family ? declared.map((property) => [property.id, property]) : []);
  /** @type {Column[]} */
  const columns = [];
  while (body.remaining > 0) {
    const id = body.uint32();
    body.string();
    columns.push(readColumn(body, byId.get(id)));
    byId.delete(id);
  }
  /** For each declared property, its index in the host's table, or -1. */
  const indexes = declared.map((property) => columns.findIndex((column) => column.property === property));
  return { family, name, columns, declared, indexes };
}

/**
 * @param {Reader} body
 * @param {Property | undefined} property
 * @returns {Column}
 */
function readColumn(body, property) {
  const column = { property, form: body.uint8(), size: 0, numerator: 1, denominator: 1 };
  if (column.form === ValueForm.Fixed) {
    column.size = body.varint();
  } else if (column.form === ValueForm.Quantized) {
    column.size = body.uint8();
    if (column.size === 0 || (property && column.size !== floatsIn(property.codec))) {
      throw new BadValue("a property's number of floats doesn't match its type");
    }
    column.numerator = positive(body.float64());
    column.denominator = positive(body.float64());
  } else if (column.form !== ValueForm.Variable) {
    throw new BadValue("a property's form is unknown");
  }
  return column;
}

/**
 * @param {Codec} codec
 * @returns {number} NaN if the type holds anything but floats
 */
function floatsIn({ round, structFields }) {
  return round ? 1 : (structFields?.reduce((sum, field) => sum + floatsIn(field.codec), 0) ?? NaN);
}

/** @param {number} number */
function positive(number) {
  if (number > 0 && number < Infinity) return number;
  throw new BadValue("a property's precision is not a positive number");
}
