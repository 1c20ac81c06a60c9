///@ Enum Rarity(Common = 0, Rare = 1)
///@ RefType Item(string name, Rarity rarity, float32 weight)
///@ Property Player string Nick Sync Viewers Persist
///@ Property Player int32 Gold = 30 Sync Owner Persist
///@ Property Player Item[] Bag Sync Owner Persist
///@ Property Player uint64 Seed Persist Lazy
///@ Area Street Visible
///@ Property Street string Weather = "dry" Sync Viewers
///@ Area Duel Primary
///@ Queue Ranked Into Duel Teams 2 TeamSize 2
///@ Entity Lamp
///@ Property Lamp bool Lit Sync Viewers
///@ Leaderboard Depth Best Reset Monthly Lazy
///@ RemoteRequest Server Enter(string street, string nick) -> void MaxBytes 256
///@ RemoteRequest Server Dig() -> void
///@ RemoteRequest Server Wait() -> void
///@ RemoteRequest Server Trip() -> void
import { Host, Refusal, namespace } from "stemcall";

export default namespace("Town", {
  server: {
    async Enter(player, street, nick) {
      player.Nick = nick;
      player.Bag.push({ name: "rope\r\nand hook", rarity: "Common", weight: 1.1 });
      await Host.area("Street", street).add(player);
    },
    Dig(player) {
      player.Seed += 9007199254740993n;
      Host.leaderboard("Depth", "north").submit(player.account, 1234567.125, { nick: player.Nick });
    },
    Wait: (player) => Host.queue("Ranked").add(player),
    Trip(player) {
      throw new Error("<b>tripped</b>");
    },
  },
  admin: {
    async Remember(key, text) {
      if (!text) throw new Refusal("no text");
      await Host.storage.put(key, { text });
      return { key };
    },
  },
  on: {
    areaCreated(area) {
      for (let i = 0; i < 40; i++) area.spawn("Lamp");
    },
  },
});
