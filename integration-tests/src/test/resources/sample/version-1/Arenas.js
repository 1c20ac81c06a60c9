// Each player is in one arena, and has an avatar there.
// An arena may be at home on another node than its players, so its own hooks do the spawning.
///@ Enum ArenaName(Meadow = 1, Dungeon = 2)
///@ Area Arena Visible
///@ Entity Avatar
///@ RemoteRequest Server Join(ArenaName arena) -> void MaxRate 2
import { Host, namespace } from "stemcall";
import { avatarOf } from "./lib/field.js";

export default namespace("Arenas", {
  on: {
    connect: (player) => Host.area("Arena", "Meadow").add(player),
    enterArea(area, player) {
      if (area.kind === "Arena") area.spawn("Avatar", {}, player);
    },
    leaveArea: (area, player) => avatarOf(area, player.id)?.destroy(),
  },
  server: {
    async Join(player, name) {
      for (const area of player.areas) {
        if (area.kind === "Arena") await area.remove(player);
      }
      await Host.area("Arena", name).add(player);
    },
  },
});
