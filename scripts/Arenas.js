// Each player is in one arena. It is Primary, so its players live on its node, and every script can use them directly.
// Rejoin keeps a player's place while its page reloads.
///@ Area Arena Visible Primary Capacity 12 Rejoin 20s CloseWhenEmpty 30s ViewRadius 30 SyncEvery 50ms
///@ Property Arena string Code Sync Viewers
///@ Entity Avatar Viewpoint
///@ Property Avatar bool Away Sync Viewers
///@ RemoteRequest Server Join(string code) -> void MaxBytes 64 MaxRate 2
///@ Timer CheckAway 1s On Avatar
import { Host, namespace } from "stemcall";
import { startingSpot } from "./lib/spots.js";

export default namespace("Arenas", {
  on: {
    async connect(player) {
      await Host.join("Arena", player, { code: "" });
    },
    areaCreated(area) {
      if (area.kind === "Arena") area.Code = area.labels.code ?? "";
    },
    enterArea(area, player) {
      area.spawn("Avatar", { Position: startingSpot() }, player);
    },
    leaveArea(area, player) {
      area.entities.find((entity) => entity.owner === player)?.destroy();
    },
  },
  server: {
    // Friends who give the same code meet in an arena of their own.
    async Join(player, code) {
      await Host.join("Arena", player, { code });
    },
  },
  timers: {
    CheckAway(avatar) {
      avatar.Away = avatar.owner?.online === false;
    },
  },
});
