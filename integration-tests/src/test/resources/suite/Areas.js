import { Host, Refusal, namespace } from "stemcall";

const say = (text) => console.log(`> ${text}`);

export default namespace("Areas", {
  on: {
    async areaCreated(area) {
      if (area.kind !== "House") return;
      area.spawn("Rock");
      const saved = await Host.storage.get(area.name);
      say(`loading on node ${Host.node.id}`);
      if (await Host.storage.get("broken")) throw new Error("no connection");
      area.Furniture = saved;
    },
    areaClosed(area) {
      if (area.kind !== "Room") return;
      say(`closed ${area.name} after ${area.Visits}`);
      try {
        area.Visits = 0;
      } catch {
        say("read-only");
      }
    },
    enterArea(area) {
      if (area.kind === "Room") area.Visits += 1;
    },
  },
  server: {
    Buy(player, name) {
      player.Gold -= 20;
      player.Bag.push({ name });
      if (player.Gold < 0) throw new Refusal("Not enough gold.");
    },
    Enter: (player, kind, name) => Host.area(kind, name).add(player),
    Leave: (player, kind, name) => Host.area(kind, name).remove(player),
    AddLamp: (player, house) => Host.area("House", house).NodeCall.Furnish("lamp"),
  },
  node: {
    async Furnish(house, thing) {
      house.Furniture.push(thing);
      await Host.storage.put(house.name, [...house.Furniture]);
    },
  },
  timers: { Tick: (room) => say(`tick ${room.name}`) },
  admin: {
    Put: (key, word) => Host.storage.put(key, word ? [word] : null),
    Get: (key) => Host.storage.get(key),
    Rooms: () => Host.areas.filter((area) => area.kind === "Room").length,
    Destroy: (kind, name) => Host.area(kind, name).destroy(),
    Fill(name, count) {
      const area = Host.area(name);
      for (let i = Number(count); i > 0; i--) area.spawn("Rock");
    },
    Weigh(name) {
      const area = Host.area(name);
      let sum = 0;
      for (let i = 0; i < area.entities.length; i++) sum += area.entities[i].Weight;
      return sum;
    },
    DestroyNewest(name, count) {
      const area = Host.area(name);
      for (const rock of area.entities.slice(-count)) rock.destroy();
      return area.entities.length;
    },
  },
});
