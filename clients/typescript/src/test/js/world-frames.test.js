// The frames that all clients share.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shared } from "./support/client.js";
import { arrive, sized } from "./support/scripted-host.js";

const { setup, cases } = shared("world-frames.json");

function spell([hook, first, second]) {
  if (hook === "closed") return `closed ${first}`;
  if (hook === "failed") return `failed ${first.code} ${/Probe\.\w+/.exec(first.reason)}`;
  return [hook, first.id, second].join(" ").trim();
}

function plain(value) {
  if (value === null || typeof value !== "object") return value;
  return Symbol.iterator in value ? [...value] : Object.values(value);
}

for (const { name, steps } of cases) {
  test(name, async (t) => {
    const { host, player, log } = await arrive(t);
    host.say(...setup.map(sized));
    for (const { frames, events, world } of steps) {
      log.length = 0;
      host.say(...frames.map(sized));
      assert.deepEqual(log.map(spell), events);
      for (const [id, expected] of Object.entries(world)) {
        const object = player.world.find(Number(id));
        const all = object && { ...object.properties, area: object.area.id, owner: object.ownerId };
        const actual = all && Object.fromEntries(Object.keys(expected).map((key) => [key, plain(all[key])]));
        assert.deepEqual(actual, expected);
      }
    }
  });
}

test("a patch and the application never change each other's collection", async (t) => {
  const { host, player } = await arrive(t);
  host.say(...setup.map(sized));
  const held = player.world.find(9).Lines;
  held.pop();
  host.say(sized("10 05 02 09 01 02 01 01 01000000 7a"));
  assert.deepEqual(player.world.find(9).Lines, ["a", "b", "z"]);
  assert.deepEqual(held, ["a", "b"]);
});
