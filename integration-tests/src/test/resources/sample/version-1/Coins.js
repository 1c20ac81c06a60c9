// Coins lie at fixed spots, and come back a while after someone has walked over them.
///@ Entity Coin
///@ Property Coin Vector2 Position Sync Viewers
///@ Property Coin int32 Worth Sync Viewers
///@ Timer Collect 100ms On Arena
///@ Timer Restock 10s On Arena
import { namespace } from "stemcall";
import { VAULT_X } from "./lib/field.js";

const REACH = 1;
const SPOTS = [
  { Position: { x: 5, y: 0 }, Worth: 5 },
  { Position: { x: -10, y: 10 }, Worth: 5 },
  { Position: { x: -10, y: -10 }, Worth: 5 },
  { Position: { x: VAULT_X + 3, y: 0 }, Worth: 50 },
];

/**
 * @param {{ Position: import("stemcall").Vector2 }} one
 * @param {{ Position: import("stemcall").Vector2 }} other
 */
function touch({ Position: one }, { Position: other }) {
  return Math.hypot(one.x - other.x, one.y - other.y) < REACH;
}

/** @param {import("stemcall").Arena} arena */
function restock(arena) {
  const coins = arena.entities.filter((entity) => entity.kind === "Coin");
  for (const spot of SPOTS) {
    if (!coins.some((coin) => touch(coin, spot))) arena.spawn("Coin", spot);
  }
}

export default namespace("Coins", {
  on: {
    areaCreated(area) {
      if (area.kind === "Arena") restock(area);
    },
  },
  timers: {
    Restock: (arena) => restock(arena),
    Collect(arena) {
      const entities = arena.entities;
      const avatars = entities.filter((entity) => entity.kind === "Avatar");
      for (const coin of entities.filter((entity) => entity.kind === "Coin")) {
        const finder = avatars.find((avatar) => touch(avatar, coin))?.owner;
        if (finder) {
          // Gold is the player's property, so it is paid at the player's home.
          finder.NodeCall.Earn(coin.Worth);
          coin.destroy();
        }
      }
    },
  },
});
