import { Host, Refusal, namespace } from "stemcall";

const KINDS = ["Field", "Field", "Room", "Vault"];
let world = "";
const used = [];

const area = (i) => Host.area(KINDS[i % 4], `${world}${i % 4}`);
const areas = () => KINDS.map((kind, i) => Host.findArea(kind, `${world}${i}`)).filter(Boolean);
const player = (i) => Host.findPlayer(`${world}${i % 3}`);
const point = (n) => ({ x: n % 97, y: (n % 89) / 3 });
const tag = (object) => (object.kind === "Player" ? object.account : object.Tag);

function entity(i) {
  const all = areas().flatMap((each) => each.entities);
  return all[i % all.length];
}

const operations = {
  gold: (a, b, n) => (player(a).Gold += n),
  push: (a, b, n) => player(a).Bag.push(n),
  shift: (a) => player(a).Bag.shift(),
  element: (a, b, n) => (player(a).Bag[0] = n),
  assign: (a, b, n) => (player(a).Bag = [n, b]),
  learn: (a, b, n) => player(a).Skills.set(`s${b % 3}`, n),
  forget: (a, b) => player(a).Skills.delete(`s${b % 3}`),
  walk: (a, b, n) => (player(a).Position = point(n)),
  score: (a, b, n) => (area(a).Score += n),
  spawn: (a, b, n) => area(a).spawn(b % 3 ? "Pet" : "Chest", { Tag: n, Position: point(n) }, b % 2 ? player(b) : null),
  secret: (a, b, n) => (entity(a).Secret = n),
  place: (a, b, n) => (entity(a).Position = point(n)),
  destroy: (a) => entity(a).destroy(),
  move: (a, b) => entity(a).moveTo(area(b)),
  owner: (a, b) => (entity(a).owner = b % 4 ? player(b) : null),
  hide: (a, b) => (entity(a).visibleTo = b % 4 ? [player(b)] : null),
  add: (a, b) => area(a).add(player(b)),
  addBoth: (a, b) => area(a).add([player(b), player(b + 1)]),
  watch: (a, b) => area(a).add(player(b), { watch: true }),
  remove: (a, b) => area(a).remove(player(b)),
  destroyArea: (a) => area(a).destroy(),
  erase: (a) => area(a).erase(),
  near: (a, b, n) => (area(a).Score = area(a).near(point(n), 40).length),
  toPlayer: (a, b, n) => player(a).ClientCall.Note(n),
  toNearby: (a, b, n) => player(a).nearby.ClientCall.Note(n),
  toArea: (a, b, n) => area(a).except(player(b)).ClientCall.Note(n),
  toEntity: (a, b, n) => entity(a).ClientCall.Note(n),
  toAll: (a, b, n) => Host.ClientCall.Note(n),
  ask: (a, b, n) => player(a).ClientCall.Ask(n),
  toNode: (a, b, n) => player(a).NodeCall.Give(n),
  toAccount: (a, b, n) => Host.account(player(a).account).NodeCall.Give(n),
  timer: (a, b, n) => setTimeout(() => (player(a).Gold += n), 50),
  put: (a, b, n) => Host.storage.put(`${world}${a % 3}`, n),
  delete: (a) => Host.storage.delete(`${world}${a % 3}`),
  update: (a, b, n) => Host.storage.update(`${world}${a % 3}`, (old) => (old ?? 0) + n),
  fetch: (a, b, n) => Host.fetch(`https://game.example/${world}${n}`),
  submit: (a, b, n) => Host.leaderboard("Wins", world).submit(player(a).account, n),
  unrank: (a) => Host.leaderboard("Wins", world).remove(player(a).account),
};

export default namespace("Rollback", {
  on: {
    areaCreated(created, isNew) {
      if (isNew) created.spawn(created.kind === "Vault" ? "Chest" : "Pet", { Tag: -1 });
    },
    enterArea: (entered) => entered.ClientCall.Note(-1),
    leaveArea: (left, who) => who.ClientCall.Note(-2),
    areaClosed: () => Host.ClientCall.Note(-3),
  },
  node: { Give: (who, n) => (who.Gold += n) },
  timers: { Age: (pet) => (pet.Secret += 1) },
  admin: {
    Run(name, plan, ending) {
      world = name;
      for (const [operation, ...numbers] of plan.split(",").map((words) => words.split(" "))) {
        try {
          operations[operation](...numbers.map(Number));
          if (ending) used.push(operation);
        } catch {
          // A random plan may name an entity that isn't there.
        }
      }
      if (ending === "refuse") throw new Refusal("no");
      if (ending === "throw") throw new Error("broken");
      while (ending === "loop");
    },
    Undone: () => used.join(" "),
    Clear: () => areas().forEach((each) => each.destroy()),
    async Describe() {
      const players = [0, 1, 2].map(player);
      return [
        players.map((p) => [p.Gold, [...p.Bag], [...p.Skills], p.Position, p.areas.map((each) => each.name)]),
        areas().map((each) => [
          [each.name, each.Score, each.players.map(tag), each.near(point(0), 60).map(tag).sort()],
          each.entities.map((e) => [
            e.kind,
            e.Tag,
            e.Secret,
            e.Position,
            e.owner?.account ?? null,
            e.visibleTo?.map(tag) ?? null,
          ]),
        ]),
        (await Host.storage.list(world)).map((entry) => [entry.key, entry.value]),
        (await Host.leaderboard("Wins", world).top(3)).map((entry) => [entry.account, String(entry.score)]),
      ];
    },
  },
});
