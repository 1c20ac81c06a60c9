// tsc checks this file against its own tags. Each line marked as expecting an error must have one, and no other may.
///@ Enum Faction (Red = 1, Blue = 2)
///@ RefType Item(string name, int64 price = 1, Item? inner, uint8[] icon)
///@ Struct Date(int32 day)
///@ Area Dungeon
///@ Entity Door
///@ Entity Monster
///@ Property Player int32 Gold
///@ Property Player Item[] Items
///@ Property Player string=>int32 Marks
///@ Property Player string=>Item Worn
///@ Property Door Vector3 Place
///@ Property Dungeon Faction Holder
///@ Timer Creak 1s On Door
///@ RemoteCall Server Rename(string name, Faction default)
///@ RemoteCall Server Open() On Door
///@ RemoteRequest Server Price(Item item, Date when) -> int64
///@ RemoteCall Client Renamed(bool accepted, string=>int32[]? marks)
///@ RemoteCall Client Swing(float32 angle) On Door
///@ RemoteCall Client Wave(string text) Relay OtherClients
///@ RemoteRequest Client Confirm(Item item) -> bool
///@ RemoteCall Node Gather(ident who)
import { Host, namespace, Refusal } from "stemcall";
import { assert, test } from "stemcall/test";

export default namespace("Typed", {
  server: {
    async Rename(player, name, faction) {
      if (name.length < 3) {
        throw new Refusal("too short");
      }
      player.ClientCall.Renamed(true, { seen: [1, 2] });
      Host.to([player, Host.area("lobby")])
        .except(player)
        .ClientCall.Renamed(false, new Map([["seen", new Int32Array(2)]]));
      Host.area("Dungeon", name).Holder = faction;
      Host.nodes[0].NodeCall.Gather(player.id);
      player.Gold += (await player.ClientCall.Confirm(player.Items[0])) ? 1 : 0;
      player.Items.push({ name, price: 5n, inner: null, icon: [] });
      player.Items.push({ name, icon: [] });
      player.Worn.set("hat", { name, icon: [] });
      // @ts-expect-error only a field with a default may be left out
      player.Items.push({ name });
      player.Marks.set(name, 1);
      player.Marks = { fresh: 1 };
      structuredClone(player.Items[0]).name = name;
      await Host.storage.update("visits", (old) => old + 1);
      setTimeout(() => console.log(crypto.randomUUID()), performance.now());

      // @ts-expect-error a number for a bool
      player.ClientCall.Renamed(1, null);
      // @ts-expect-error too few arguments
      player.ClientCall.Renamed(true);
      // @ts-expect-error no such call
      player.ClientCall.Renamd(true, null);
      // @ts-expect-error addressed to doors
      player.ClientCall.Swing(1);
      // @ts-expect-error the parameter is known to be a string
      name.toFixed();
      // @ts-expect-error no such property
      player.gold = 1;
      // @ts-expect-error frozen
      player.Items[0].name = name;
      // @ts-expect-error no such member
      Host.area("Dungeon", name).Holder = "Green";
      // @ts-expect-error no such kind
      Host.area("Cellar", name);
    },
    Open(player, door) {
      door.ClientCall.Swing(door.Place.x);
      door.area.spawn("Door", { Place: { x: 0, y: 0, z: 0 } }, player).Place = door.Place;
      // @ts-expect-error a door's property
      door.area.spawn("Monster").Place = door.Place;
    },
    Price: (player, item, when) => item.price * BigInt(when.day + item.icon.byteLength),
  },
  client: {
    Wave: (sender, text) => console.log(sender.toFixed(), text.trim()),
    // @ts-expect-error a string for a bool
    Confirm: (item) => item.name,
  },
  relay: { Wave: (player, text) => text.length < player.Gold },
  timers: { Creak: (door, seconds) => door.ClientCall.Swing(seconds) },
  admin: { Say: (text) => Host.ClientCall.Wave(text) },
  on: {
    login: (token) => ({ account: token }),
    enterArea: (area) => area.kind === "Dungeon" && area.Holder,
  },
  onClient: { ready: (player) => player.relay("OtherClients").Wave("hello") },
});

test("a rename is answered", async (game) => {
  const ann = await game.connect();
  ann.ServerCall.Rename("Ann", "Red");
  const [accepted, marks] = await game.next(ann, "Renamed");
  assert(accepted);
  assert.equal(marks?.get("seen"), [1, 2]);
  // @ts-expect-error no such call
  await game.next(ann, "Rename");
});
