import { Host, Refusal, namespace } from "stemcall";

export default namespace("Persist", {
  on: {
    login: (token) => ({ account: token }),
    connect(player, isNew) {
      if (isNew) player.Bag.push({ name: "map" });
    },
    areaCreated(house, isNew) {
      if (isNew) house.spawn("Chest", { Coins: 7 });
    },
  },
  server: {
    Buy(player, name) {
      player.Gold -= 20;
      player.Bag.push({ name });
      if (player.Gold < 0) throw new Refusal("Not enough gold.");
    },
    Walk: (player) => ++player.Steps,
    Enter: (player) => Host.area("House", "home").add(player),
    Loot(player, house) {
      const [chest] = house.entities;
      const before = chest.owner === player;
      player.Gold += chest.Coins;
      chest.Coins = 0;
      chest.owner = player;
      return `${++house.Visits} ${house.entities.length} ${before}`;
    },
    Burn: (player, house) => house.erase(),
    Give(player, account, key) {
      player.Gold -= 5;
      Host.account(account).once(key).NodeCall.Gift(5);
    },
    Ask: (player, account) => Host.account(account).NodeCall.Balance(),
  },
  node: {
    Gift(player, amount) {
      player.Gold += amount;
    },
    Balance: (player) => player.Gold,
  },
});
