import { Host, namespace } from "stemcall";

export default namespace("Primary", {
  on: {
    login: (token) => ({ account: token }),
    connect: (player) => Host.area("Party", "all").add(player),
    rejoin(player) {
      console.log(`> rejoin ${player.account}`);
    },
    disconnect(player) {
      console.log(`> disconnect ${player.account}${Host.stopping ? " at a stop" : ""}`);
    },
    enterArea(area, player) {
      if (area.kind === "Duel") area.spawn("Card", { Value: player.Gold }, player);
    },
  },
  server: {
    async Enter(player, name, watch) {
      const area = Host.area("Duel", name);
      await area.add(player, { watch });
      return area.isLocal ? 0 : 1;
    },
    Pay(player, duel) {
      for (const other of duel.players) other.Gold += other === player ? -1 : 1;
      return duel.players.map((member) => member.Gold).join(" ");
    },
    Count: (player, number) => (player.Count += 1) - number,
    Shout(player, number) {
      (number % 2 === 0 ? Host : Host.area("Party", "all")).ClientCall.Heard(number);
    },
  },
});
