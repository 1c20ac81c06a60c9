///@ Http POST /audit/:who Audit MaxRate 1
///@ Property Player int32 Coins Sync Owner
///@ RemoteCall Server Deposit(int32 coins)
///@ RemoteCall Server Withdraw()
///@ RemoteRequest Client Confirm() -> bool
///@ RemoteCall Client Paid(int32 coins)
///@ RemoteCall Client Shout(string text) Relay OtherClients
///@ RemoteCall Client Tick()
import { Host, Refusal, namespace } from "stemcall";

setInterval(() => Host.players.forEach((player) => player.ClientCall.Tick()), 5);

export default namespace("Vault", {
  on: {
    disconnect: (player) => Host.storage.put("left", true),
  },
  server: {
    async Deposit(player, coins) {
      if (coins < 1) throw new Refusal("nothing to deposit");
      [player.Coins] = await Host.storage.update(["coins"], ([old]) => [(old ?? 0) + coins]);
    },
    async Withdraw(player) {
      if (await player.ClientCall.Confirm()) {
        await Host.sleep(1000);
        player.ClientCall.Paid(await Host.storage.get("coins"));
      }
    },
  },
  http: {
    Audit: (request) => ({ body: [request.params.who, request.headers["x-key"], request.json()] }),
  },
  admin: {
    Peek: (key) => Host.storage.get(key),
  },
});
