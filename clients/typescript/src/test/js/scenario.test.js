// The steps of clients/scenario/README.md, over TCP and over WebSocket.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import process from "node:process";
import { after, describe, test } from "node:test";
import { echoOf, generated, recording, until, vectors } from "./support/client.js";

const { Refusal, connect, contract } = await generated("stemcall.js");
const { Reader } = await generated("stemcall-runtime/bytes.js");
const { Contract } = await generated("stemcall-runtime/contract.js");
const { transportFor } = await generated("stemcall-runtime/transports.js");

/** A guest that notes all that happens to it, and whose link can be cut once so many more bytes have crossed it. */
async function guest(url) {
  const log = [];
  const budget = { sent: Infinity, received: Infinity };
  const transport = (address, events) => {
    const meter = (way, pass) => (bytes) => {
      pass(bytes.subarray(0, budget[way]));
      if ((budget[way] -= bytes.length) >= 0) return;
      budget[way] = Infinity;
      events.lost("cut by the test");
    };
    const socket = transportFor(address)(address, { ...events, received: meter("received", events.received) });
    return { send: meter("sent", (bytes) => socket.send(bytes)), close: () => socket.close() };
  };
  const Twice = async (n) => {
    if (n < 0) throw new Refusal("negative");
    return n * 2;
  };
  const client = { ...recording(log, "Blob", "Say", "Pushed", "Knock", "notify", "await", "Receipt"), Twice };
  const on = recording(log, "appear", "vanish", "change", "place", "member", "link", "failed", "closed", "traffic");
  const player = await connect({ url, transport, client, on });
  const all = (name) => log.filter((entry) => entry[0] === name).map((entry) => entry.slice(1));
  const indexOf = (...wanted) => log.findLastIndex((entry) => wanted.every((value, i) => entry[i] === value));
  return {
    player,
    call: player.ServerCall,
    budget,
    all,
    indexOf,
    sees: (...wanted) => until(() => indexOf(...wanted) >= 0),
  };
}

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

for (const scheme of ["tcp", "ws"]) {
  describe(scheme, () => {
    const url = `${scheme}://${process.env.STEMCALL_ADDRESS}`;
    const name = `room ${crypto.randomUUID()}`;
    let a, b, roomId;
    after(() => [a, b].forEach((each) => each?.player.close()));

    test("arriving", async () => {
      [a, b] = [await guest(url), await guest(url)];
      assert.notEqual(a.player.id, b.player.id);
      assert.notEqual(a.player.account, b.player.account);
    });

    test("requests and refusals", async () => {
      assert.equal(await a.call.Add(2, 3), 5);
      assert.equal(await a.call.Nothing(), undefined);
      await assert.rejects(a.call.Refuse("no gold"), { code: "Refused", reason: "no gold" });
      await assert.rejects(a.call.Stall(2000), { code: "Timeout" });
      a.call.Guarded();
      await a.sees("failed");
      assert.deepEqual(
        a.all("failed").map(([{ call, code }]) => [call, code]),
        [["Guarded", "Forbidden"]],
      );
      await assert.rejects(a.call.Limited("x".repeat(40), []), { code: "TooLarge", reason: /MaxBytes 32/ });
      await assert.rejects(a.call.Limited("", [1, 2, 3]), { code: "TooLarge", reason: /argument numbers/ });
      assert.ok(a.all("traffic").every(([entry]) => entry.name !== "Limited"));
      assert.equal(await a.call.AskMe(21), "answered 42");
      assert.match(await a.call.AskMe(-1), /^failed.*negative/);
    });

    test("hstrings", async () => {
      assert.deepEqual(
        [await a.call.Spell("Sword"), await a.call.Coin("minted"), await a.call.Spell("minted")],
        ["Sword", "minted", "minted"],
      );
      await assert.rejects(a.call.Spell("never heard of"), { code: "Malformed" });
    });

    test("64-bit integers are exact", async () => {
      for (const n of [342161316540874753n, 2n ** 53n + 1n, -(2n ** 63n), 2n ** 63n - 2n])
        assert.equal(await a.call.NextSigned(n), n + 1n);
      for (const n of [0n, 2n ** 63n - 1n, 2n ** 64n - 2n]) assert.equal(await a.call.NextUnsigned(n), n + 1n);
    });

    test("a flood arrives whole and in order", async () => {
      await a.call.Flood();
      const sizes = [32, 128, 32, ...Array(200).fill(1)];
      assert.deepEqual(
        a.all("Blob"),
        sizes.map((kib, index) => [index, new Uint8Array(kib * 1024).fill(index)]),
      );
    });

    test("relays", async () => {
      a.player.relay("OtherClients").Say("all");
      a.player.relay("SingleClient", b.player.id).Say("you");
      assert.throws(() => a.player.relay("AllClients").Say("no"), { code: "Forbidden" });
      await a.call.Announce("host");
      await b.sees("Say", 0);
      assert.deepEqual(b.all("Say"), [
        [a.player.id, "all"],
        [a.player.id, "you"],
        [0, "host"],
      ]);
      assert.deepEqual(a.all("Say"), [[0, "host"]]);
    });

    test("areas, entities and properties", async () => {
      roomId = await a.call.Enter(name, "Ann");
      await b.call.Enter(name, "Bob");
      const [roomA, roomB] = [a, b].map(({ player }) => player.world.find(roomId));
      await until(() => roomA.players.length === 2);
      const [annForB, bobForA] = [b.player.world.find(a.player.id), a.player.world.find(b.player.id)];
      assert.deepEqual(
        [roomA.kind, roomA.name, roomB.players.length, annForB.Nick, bobForA.Nick],
        ["Room", name, 2, "Ann", "Bob"],
      );
      await Promise.all([a.sees("appear", bobForA), a.sees("member", roomA, bobForA, true), b.sees("appear", annForB)]);

      await roomA.ServerCall.SetTopic("crates");
      await a.call.Earn(9007199254740993n);
      await Promise.all([
        a.sees("change", roomA, "Topic"),
        b.sees("change", roomB, "Topic"),
        a.sees("change", a.player, "Gold"),
      ]);
      assert.deepEqual([roomB.Topic, a.player.Gold, annForB.Gold], ["crates", 9007199254740993n, 0n]);

      const crateId = await roomA.ServerCall.Spawn({ x: 1, y: 2, z: 3 });
      const [crateA, crateB] = [a.player.world.find(crateId), await until(() => roomB.entities[0])];
      assert.deepEqual([crateB.kind, crateB.Position, crateB.Labels], ["Crate", { x: 1, y: 2, z: 3 }, ["fragile"]]);
      assert.ok(crateA.owner === a.player && crateB.owner === annForB && crateB.area === roomB);
      assert.deepEqual([crateA.Combination, crateB.Combination], [1234, 0]);

      await assert.rejects(crateB.ServerCall.Push({ x: 4, y: 5, z: 6 }), { code: "Forbidden" });
      await crateA.ServerCall.Push({ x: 4, y: 5, z: 6 });
      for (const [each, crate] of [
        [a, crateA],
        [b, crateB],
      ]) {
        await each.sees("Pushed", crate, a.player.id);
        const changed = each.indexOf("change", crate, "Position");
        assert.ok(changed >= 0 && changed < each.indexOf("Pushed"));
        assert.deepEqual(crate.Position, { x: 4, y: 5, z: 6 });
      }

      crateA.relay("OtherClientsInArea").Knock(3);
      await b.sees("Knock", a.player.id, crateB, 3);

      await crateA.ServerCall.Give(b.player.id);
      await Promise.all([b.sees("place", crateB), b.sees("change", crateB, "Combination")]);
      assert.ok(crateA.owner === bobForA && crateB.owner === b.player);
      assert.deepEqual([crateA.Combination, crateB.Combination], [0, 1234]);

      await crateB.ServerCall.Smash();
      await roomB.ServerCall.Leave();
      await Promise.all([crateB, roomB, annForB].map((object) => b.sees("vanish", object)));
      await Promise.all([crateA, bobForA].map((object) => a.sees("vanish", object)));
      assert.deepEqual([crateA.alive, roomA.alive, roomA.players.length, b.player.areas], [false, true, 1, []]);
    });

    test("names that are keywords or members", async () => {
      const { call } = a;
      const answers = [
        call.class(1, 2, 3, 4, 5, 6),
        call.GetType(1, 2, 3, 4, 5, 6),
        call.free(),
        call.wait(),
        call.then(),
        call.relay(),
      ];
      assert.deepEqual(await Promise.all(answers), [123456, 654321, 1, 2, 3, 4]);
      const object = { class: 1, toString: "s", self: true, in: "null", Task: 2, hashCode: 3, script: 4 };
      assert.deepEqual(await call.toString(object, { length: 2, Equals: 3 }), { ...object, class: 6 });
      assert.equal(await call.connect("x"), "x");
      await a.sees("await", "x");
      a.player.relay("AllClients").notify("e", 7);
      await a.sees("notify", a.player.id, "e", 7);
      const node = a.player.world.find(await a.player.world.find(roomId).ServerCall.new());
      const names = contract.kinds.find((kind) => kind.name === node.kind).properties.map((property) => property.name);
      assert.deepEqual(
        names.map((property) => node[property]),
        [1, 2, 3],
      );
    });

    test("each accepted vector comes back", async () => {
      const calls = [...new Contract(contract).calls.values()];
      for (const { type, hex } of vectors.accepted) {
        const echo = calls.find((call) => call.name === echoOf(type));
        const [value] = echo.readArguments(new Reader(Buffer.from(hex, "hex")), Infinity);
        assert.deepEqual(await a.call[echo.name](value), value, type);
      }
    });

    test("controlling a runner", async () => {
      const runner = a.player.world.find(await a.player.areas[0].ServerCall.SpawnRunner());
      let samples = 0;
      const control = runner.control(
        "Steer",
        () => (++samples <= 3 ? [{ x: 1, y: 0 }] : null),
        (state, heading) => (state.Position.x += heading.x * 0.123),
      );
      await until(() => Math.abs(runner.predicted.Position.x - 0.37) < 0.0001);
      control.stop();
      assert.equal(runner.smooth.Position.x, Math.fround(0.37));
    });

    test("a link that is cut inside a frame, either way, loses and repeats nothing", async () => {
      for (const n of range(1, 50)) a.call.Buy(n);
      a.budget.sent = 237;
      await a.sees("link", false);
      a.budget.received = 555;
      for (const n of range(51, 100)) a.call.Buy(n);
      assert.deepEqual(await a.call.Purchases(), range(1, 100));
      assert.deepEqual(a.all("Receipt").flat(), range(1, 100));
      assert.deepEqual(a.all("link").flat(), [false, true, false, true]);
      assert.deepEqual(
        a.player.areas.map((area) => area.id),
        [roomId],
      );
    });

    test("leaving", async () => {
      a.call.KickMe("bye");
      await a.sees("closed", "Refused", "bye");
      await assert.rejects(a.call.Nothing(), { code: "Unavailable" });
      assert.equal(a.all("link").length, 4);
      b.player.close();
      assert.equal(b.all("closed")[0][0], "Shutdown");
    });
  });
}
