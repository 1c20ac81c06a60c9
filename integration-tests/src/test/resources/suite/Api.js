import { Host, namespace } from "stemcall";

function herd(name, count) {
  const area = Host.area(name);
  for (let rank = 1; rank <= count; rank++) area.spawn("Walker", { Rank: rank });
  return area;
}

const ranks = (entities) => entities.map((entity) => entity.Rank).join("");

const slips = {
  tooLarge: (walker) => (walker.Position = { x: 1e39, y: 0 }),
  outOfRange: (walker) => (walker.Stance = { step: 40000, lean: 0, upright: true, seed: 0 }),
  fraction: (walker) => (walker.Rank = 1.5),
  extraField: (walker) => (walker.Position = { x: 1, y: 2, z: 3 }),
  wrongField: (walker) => (walker.Position = { x: 1, z: 3 }),
  element: (walker) => Host.to([walker.area, "hall"]),
  nullName: () => Host.area("Area", null),
  otherSide: (walker) => walker.ServerCall,
};

export default namespace("Api", {
  server: {
    ChangeLists(player) {
      const area = herd("lists", 3);
      const changes = [
        (list) => list.sort((a, b) => b.Rank - a.Rank),
        (list) => list.reverse(),
        (list) => list.shift(),
        (list) => list.pop(),
        (list) => list.push(list[0]),
        (list) => (list[1] = list[0]),
        (list) => (list.length = 0),
      ];
      const changed = changes.map((change) => {
        const list = area.entities;
        change(list);
        return ranks(list);
      });
      const before = area.entities;
      for (const entity of area.entities) if (entity.Rank < 3) entity.destroy();
      return `${changed} ${ranks(before)} ${ranks(area.entities)}`;
    },
    IndexList(player, count) {
      const area = herd("index", count);
      let sum = 0;
      for (let i = 0; i < area.entities.length; i++) sum += area.entities[i].Rank;
      return sum;
    },
    Records(player) {
      const [walker] = herd("records", 1).entities;
      const none = walker.Stance;
      const given = { seed: 4000000000, upright: true, lean: 2, step: -3 };
      walker.Stance = given;
      given.step = 9;
      walker.Position = { x: 0.5, y: 1 };
      const old = walker.Position;
      walker.Position = { ...old, y: 2.5 };
      const { step, lean, upright, seed } = walker.Stance;
      const frozen = Object.isFrozen(old) && !Reflect.set(old, "x", 1) && !Reflect.set(old, "z", 1);
      const plain = JSON.stringify(old) === '{"x":0.5,"y":1}' && walker.Position === walker.Position;
      return [String(none), step, lean === 2, upright, seed, old.y === 1, walker.Position.y, frozen && plain].join(" ");
    },
    Misuse(player, slip) {
      const walker = Host.area("slips").spawn("Walker");
      try {
        slips[slip](walker);
      } catch (error) {
        return `${error.message}; ${walker.Position.x === 0 && walker.Stance === null && walker.Rank === 0}`;
      }
      return "accepted";
    },
    Hidden(player) {
      const [cave, hall] = [Host.area("Cave", "deep"), Host.area("hidden")];
      const [ghost, torch] = [cave.spawn("Ghost"), hall.spawn("Torch")];
      ghost.visibleTo = "owls";
      cave.near = 3;
      torch.visibleTo = new Set([player]);
      const found = hall.near({ x: 1, y: 0 }, 2, "Torch")[0];
      return [ghost.visibleTo, cave.near, torch.visibleTo[0] === player, found === torch].join(" ");
    },
    async Objects(player) {
      const { put, list } = Host.storage;
      await put("objects/a", { n: 1 });
      const [entry] = await list("objects/");
      entry.value.n++;
      return [entry.key, entry.value.n, Host.nodes.includes(Host.node), Host.node.isLocal, Host.side].join(" ");
    },
  },
});
