// The shape of an arena. A module without tags or handlers needs no namespace.

/** Both x and y run from -EDGE to EDGE. */
export const EDGE = 20;

/** The vault is the strip beyond this x. */
export const VAULT_X = 14;

/**
 * @param {import("stemcall").AnyArea} area
 * @param {number} playerId
 */
export function avatarOf(area, playerId) {
  return area.entities.filter((entity) => entity.kind === "Avatar").find((avatar) => avatar.owner?.id === playerId);
}
