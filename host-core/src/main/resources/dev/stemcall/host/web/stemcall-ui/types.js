/** @import { ContractJson, TypeJson } from "../stemcall-runtime/api.js" */

/** @typedef {Pick<ContractJson, "enums" | "records" | "hstrings">} Types What the names in a type mean. */

/**
 * A type as a tag spells it.
 * @param {TypeJson} type
 * @returns {string}
 */
export function spellType(type) {
  if (typeof type === "string") return type;
  if ("array" in type) return `${spellType(type.array)}[]`;
  return "nullable" in type ? `${spellType(type.nullable)}?` : `${spellType(type.key)}=>${spellType(type.value)}`;
}
