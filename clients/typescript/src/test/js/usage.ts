// Compiled beside the scenario's generated client. Each expected error must be one, or tsc fails.
import { CallError, Refusal, connect } from "./stemcall.js";
import type { Crate, Item, Room } from "./stemcall.js";

const player = await connect({
  url: "tcp://127.0.0.1:7400",
  client: {
    async Twice(n) {
      if (n < 0) throw new Refusal("negative");
      return n * 2;
    },
    Blob: (index, data) => data.subarray(index),
    Knock: (sender, crate, times) => sender + crate.Position.x + times,
    await: (text) => text.toUpperCase(),
  },
  on: {
    appear: (object) => object.kind === "Crate" && object.Labels.includes("fragile"),
    change: (object, property) => property === "Nick" && object.family === "player" && object.Nick,
    closed: (code) => code === "Replaced",
  },
});

const room: Room | undefined = player.areas.find((area) => area.kind === "Room");
const crate: Crate = player.world.entities.filter((entity) => entity.kind === "Crate")[0];
const sum: number = await player.ServerCall.Add(1, 2);
const next: bigint = await player.ServerCall.NextSigned(5);
const item: Item = await player.ServerCall.EchoItem({ name: "bag", tags: [1], inner: null });
const counts: Map<string, number> = await player.ServerCall.EchoStringToInt32({ a: 1 });
await player.ServerCall.EchoFactionToItemArray(new Map([["Red", [item]]]));
await player.ServerCall.EchoUint8Array([1, 2]);
await player.ServerCall.class(1, 2, 3, 4, 5, 6);
await room?.ServerCall.new();
player.relay("SingleClient", 7).Say("hello");
crate.relay("OtherClientsInArea").Knock(sum + Number(next) + counts.size);
await player.ServerCall.Nothing().catch(
  (error) => error instanceof CallError && error.code === "Timeout" && error.reason,
);

// @ts-expect-error a text for a number
player.ServerCall.Add("1", 2);
// @ts-expect-error too few arguments
player.ServerCall.Add(1);
// @ts-expect-error no such member
player.ServerCall.EchoFaction("Green");
// @ts-expect-error a field is missing
player.ServerCall.EchoItem({ name: "bag", inner: null });
// @ts-expect-error a wrong value in a dictionary
player.ServerCall.EchoStringToInt32({ a: "1" });
// @ts-expect-error the call is addressed to a Crate
player.ServerCall.Smash();
// @ts-expect-error Say can't be relayed to this audience
player.relay("AllClients").Say("hello");
// @ts-expect-error SingleClient needs a receiver
player.relay("SingleClient").Say("hello");
// @ts-expect-error only the host assigns properties
player.Nick = "Ann";
// @ts-expect-error a wrong answer
connect({ client: { Twice: () => "two" } });
// @ts-expect-error no such call
connect({ client: { Thrice() {} } });

for (const runner of player.world.entities.filter((entity) => entity.kind === "Runner")) {
  const control = runner.control(
    "Steer",
    () => [{ x: player.ping, y: runner.smooth.Position.y }],
    (state, heading) => (state.Position.x += heading.x),
  );
  control.stop();
  // @ts-expect-error: only numbers, vectors and quaternions are smoothed
  void player.smooth.Nick;
}
