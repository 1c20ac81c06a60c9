// Clients say only where they want to go. The server moves the avatars, so nobody can teleport.
///@ Property Avatar Vector2 Position Sync Viewers
///@ Property Avatar Vector2 Heading
///@ Property Avatar float32 HasteSeconds
///@ RemoteCall Server Steer(Vector2 heading) On Avatar MaxRate 30
///@ RemoteCall Node Hasten(ident playerId, float32 seconds) On Arena
///@ Timer Step 50ms On Arena
import { namespace } from "stemcall";
import { EDGE, VAULT_X, avatarOf } from "./lib/field.js";

const UNITS_A_SECOND = 5;

/**
 * @param {import("stemcall").Avatar} avatar
 * @param {number} seconds
 * @param {boolean} vaultOpen
 */
function move(avatar, seconds, vaultOpen) {
  const { Position: from, Heading: heading, HasteSeconds: haste } = avatar;
  if (haste > 0) avatar.HasteSeconds = Math.max(0, haste - seconds);
  if (heading.x === 0 && heading.y === 0) return;

  const distance = UNITS_A_SECOND * seconds * (haste > 0 ? 2 : 1);
  const farthest = vaultOpen || from.x > VAULT_X ? EDGE : VAULT_X;
  avatar.Position = {
    x: Math.max(-EDGE, Math.min(farthest, from.x + heading.x * distance)),
    y: Math.max(-EDGE, Math.min(EDGE, from.y + heading.y * distance)),
  };
}

export default namespace("Movement", {
  server: {
    Steer(player, avatar, { x, y }) {
      const length = Math.max(1, Math.hypot(x, y));
      avatar.Heading = { x: x / length, y: y / length };
    },
  },
  node: {
    Hasten(arena, playerId, seconds) {
      const avatar = avatarOf(arena, playerId);
      if (avatar) avatar.HasteSeconds += seconds;
    },
  },
  timers: {
    Step(arena, seconds) {
      const entities = arena.entities;
      // Doors.groovy writes OpenSeconds. The host holds it, so both languages see one value.
      const vaultOpen = entities.some((entity) => entity.kind === "Door" && entity.OpenSeconds > 0);
      for (const entity of entities) {
        if (entity.kind === "Avatar") move(entity, seconds, vaultOpen);
      }
    },
  },
});
