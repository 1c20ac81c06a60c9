// The values that can be smoothed, as lists of numbers.
/** @import { TypeJson } from "./api.js" */

const INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32"];
const FLOATS = ["float32", "float64", "Vector2", "Vector3"];
const AXES = ["x", "y", "z", "w"];

/** @param {TypeJson} type */
export const isSmoothable = (type) => isCorrectable(type) || type === "Quaternion" || INTEGERS.includes(String(type));

/**
 * Whether a wrong prediction of this type can be corrected gradually.
 * @param {TypeJson} type
 */
export const isCorrectable = (type) => FLOATS.includes(String(type));

/**
 * @param {any} value
 * @returns {number[]}
 */
export const lanesOf = (value) =>
  typeof value === "number" ? [value] : AXES.filter((axis) => axis in value).map((axis) => value[axis]);

/** @param {number[]} lanes */
export function fromLanes(lanes) {
  return lanes.length === 1 ? lanes[0] : Object.fromEntries(lanes.map((lane, i) => [AXES[i], lane]));
}

/**
 * Four lanes are a quaternion, which takes the shorter way round and keeps its length at 1.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} fraction
 */
export function between(from, to, fraction) {
  const rotation = from.length === 4;
  const sign = rotation && from.reduce((dot, lane, i) => dot + lane * to[i], 0) < 0 ? -1 : 1;
  const lanes = from.map((lane, i) => lane + (sign * to[i] - lane) * fraction);
  const length = rotation ? Math.hypot(...lanes) : 0;
  return length > 0 ? lanes.map((lane) => lane / length) : lanes;
}
