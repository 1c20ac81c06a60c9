///@ Property Player int32 Gold Sync Owner Persist
///@ Property Player int32 Steps Sync Owner Persist Lazy
///@ RemoteRequest Server Earn() -> void
///@ RemoteRequest Server Walk() -> void
///@ RemoteRequest Server Now() -> float64
import { Host, namespace } from "stemcall";

export default namespace("Purse", {
  on: {
    async connect(player, isNew) {
      if (isNew) player.Gold = (await Host.storage.get(player.account)) ?? 0;
    },
    stop: () => Host.storage.update("stops", (count) => (count ?? 0) + 1),
  },
  server: {
    Earn(player) {
      player.Gold++;
    },
    Walk(player) {
      player.Steps++;
    },
    Now: (_) => Date.now(),
  },
});
