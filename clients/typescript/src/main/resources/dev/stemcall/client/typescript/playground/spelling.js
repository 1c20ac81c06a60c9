import { spellType } from "../stemcall-ui/types.js";
import { Speller } from "../stemcall-ui/values.js";
/** @import { CallJson } from "../stemcall-runtime/api.js" */

/** @param {CallJson} call */
export function spellSignature({ parameters, request, result }) {
  const list = parameters.map(({ name, type }) => `${spellType(type)} ${name}`).join(", ");
  return `(${list})${request ? ` -> ${spellType(result ?? "void")}` : ""}`;
}

/** @param {CallJson} call */
export function spellOptions(call) {
  return [
    call.on && `On ${call.on}`,
    call.anyViewer && "AnyViewer",
    call.role && `Role ${call.role}`,
    call.relay?.length && `Relay ${call.relay.join("|")}`,
    call.maxBytes && `MaxBytes ${call.maxBytes}`,
    call.maxCollectionSize && `MaxCollectionSize ${call.maxCollectionSize}`,
    call.maxRate && `MaxRate ${call.maxRate}`,
    call.timeoutMs && `Timeout ${call.timeoutMs}ms`,
    call.input && `Input ${call.input}`,
  ].filter((option) => typeof option === "string");
}

/** @param {{ kind: string, id: number, name?: string }} object an area goes by its name */
export const spellObject = ({ kind, id, name }) =>
  `${kind} ${name === undefined ? `#${id}` : new Speller().value(name)}`;

/**
 * @param {{ id: number, ownerId?: number }} object
 * @param {{ id: number }} viewer
 */
export const spellOwner = ({ ownerId }, viewer) => (ownerId === viewer.id ? "yours" : ownerId ? `of #${ownerId}` : "");
