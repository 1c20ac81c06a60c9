import { Host, namespace } from "stemcall";

const hall = (name) => Host.area("Hall", name);

export default namespace("Sync", {
  on: {
    enterArea(area, player) {
      if (area.name === "crowd") area.spawn("Monster", {}, player);
    },
  },
  server: {
    Enter: (player, kind, name) => Host.area(kind, name).add(player),
    Walk(player, x) {
      player.Position = { x, y: 0 };
      return player.Position.x;
    },
    Spawn: (player, kind, x, mine) => player.areas[0].spawn(kind, { Position: { x, y: 0 } }, mine ? player : null).id,
    Show(player, id, players) {
      Host.entity(id).visibleTo = players.length ? players.map((each) => Host.player(each)) : null;
    },
    Near(player, x, radius, kind) {
      const [area] = player.areas;
      return (kind ? area.near({ x, y: 0 }, radius, kind) : area.near({ x, y: 0 }, radius)).map((found) => found.id);
    },
    Poke: (player, monster) => monster.ClientCall.Roar(),
    Mark: (player) => console.log("> marked"),
  },
  admin: {
    Say(name, line) {
      const chat = hall(name).Chat;
      if (chat.push(line) > 100) chat.shift();
    },
    Pave(name) {
      hall(name).Tiles = new Array(128 * 128).fill(0);
    },
    Dig(name, tile) {
      hall(name).Tiles[Number(tile)] = 1;
      hall(name).ClientCall.Changed(Number(tile));
    },
    Paint(name, text) {
      hall(name).Banner = text;
    },
    Post(name, count, text) {
      const area = hall(name);
      for (let i = Number(count); i > 0; i--) area.spawn("Sign", { Text: text });
    },
    Count(name, then) {
      const area = Host.area("Paced", name);
      area.Count += 1;
      if (then === "call") area.ClientCall.Changed(area.Count);
      if (then === "spawn") area.spawn("Sign");
    },
  },
});
