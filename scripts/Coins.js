// Coins lie about the arena, and new ones replace those that have been picked up.
///@ Entity Coin
///@ Property Coin Vector2 Position Sync Viewers Location
///@ Property Coin int32 Worth = 2 Sync Viewers
///@ Timer Restock 10s On Arena
import { namespace } from "stemcall";
import { outerSpot } from "./lib/spots.js";

const COINS = 30;

/** @param {import("stemcall").AnyArea} arena */
function restock(arena) {
  const left = arena.entities.filter((entity) => entity.kind === "Coin").length;
  for (let i = left; i < COINS; i++) arena.spawn("Coin", { Position: outerSpot() });
}

export default namespace("Coins", {
  on: { areaCreated: (area) => restock(area) },
  timers: { Restock: (arena) => restock(arena) },
});
