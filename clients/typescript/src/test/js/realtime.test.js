// Smoothing, prediction and the clock, with time standing still between frames.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generated, shared } from "./support/client.js";
import { arrive, frame, sized, stopTime } from "./support/scripted-host.js";

const { epoch, expect, frames } = shared("realtime.json");
const [INPUT, SEEN] = [23, 24];
const steer = (state, heading) => (state.Position.x += heading.x * 0.123);

async function runners(t) {
  stopTime(t);
  const { host, player } = await arrive(t);
  host.say(...frames[0].map(sized));
  return { host, player, own: player.world.find(9), other: player.world.find(10) };
}

const inputs = async (host) => (await host.frames()).filter((body) => body[0] === INPUT);

test("the shared scenario", async (t) => {
  const { host, player, own, other } = await runners(t);
  const sequences = [];
  let [sampled, seen, last] = [0, 0, { other: 0 }];
  for (let now = 0; now <= 4400; now += 16) {
    for (const hex of (now && frames[now]) || []) host.say(hex === "pong" ? frame(8, host.pings.at(-1)) : sized(hex));
    if (now === 400) own.control("Steer", () => (sampled++ < 60 ? [{ x: 1, y: 0 }] : null), steer);
    const due = Math.min(60, Math.max(0, Math.floor((now - 360) / 40)));
    const values = {
      own: own.smooth.Position.x,
      other: other.smooth.Position.x,
      otherStep: other.smooth.Position.x - last.other,
      predictionError: own.predicted.Position.x - 0.123 * due,
      ping: player.ping,
      clockError: player.serverTime - epoch - now,
    };
    for (const body of await host.frames()) {
      if (body[0] === SEEN) seen = (body.readUint32LE(1) - epoch) | 0;
      if (body[0] !== INPUT) continue;
      sequences.push(body.readUint32LE(5));
      values.seenError = values.other - (seen - 800) * 0.005;
    }
    for (const { note, value: name, from, to, rises, within, oneOf } of expect) {
      const value = values[name];
      if (now < from || now > to || (name === "seenError" && value === undefined)) continue;
      const holds = rises ? value > last[name] : (oneOf?.includes(value) ?? (value >= within[0] && value <= within[1]));
      assert.ok(holds, `${note}: ${name} is ${value} at ${now}, after ${last[name]}`);
    }
    last = values;
    t.mock.timers.tick(16);
  }
  assert.deepEqual(
    sequences,
    Array.from({ length: 60 }, (_, i) => i + 1),
  );
});

test("a large correction is shown at once, and inputs pause while the host confirms none", async (t) => {
  const { host, own } = await runners(t);
  own.control("Steer", () => [{ x: 1, y: 0 }], steer);
  for (let i = 0; i < 100; i++) t.mock.timers.tick(40);
  assert.equal((await inputs(host)).length, 50);
  host.say(sized("10 04 81f104 00"), sized("16 32"));
  assert.equal(own.predicted.Position.x, 200);
});

test("a control ends with stop, with its object, and with an error", async (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const { host, own, other } = await runners(t);
  const sample = () => [{ x: 1, y: 0 }];
  assert.throws(() => own.control("Buy", sample, steer), /Buy is not an Input call of this Runner. It has Steer/);
  own.control("Steer", sample, steer).stop();
  own.control("Steer", () => ({ x: 1, y: 0 }), steer);
  other.control("Steer", sample, steer);
  host.say(sized("0f 0a00000000000000"));
  for (let i = 0; i < 5; i++) t.mock.timers.tick(40);
  assert.deepEqual(await inputs(host), []);
  assert.equal(logged.mock.callCount(), 1);
  assert.match(logged.mock.calls[0].arguments[1].message, /must return an array of Steer's arguments/);
});

test("a quaternion turns the shorter way", async () => {
  const { between } = await generated("stemcall-runtime/lanes.js");
  const [x, y, z, w] = between([0, 0, 0, 1], [0, -0.6, 0, -0.8], 0.5);
  assert.ok(x === 0 && z === 0 && Math.abs(y / w - 1 / 3) < 1e-9 && Math.abs(Math.hypot(y, w) - 1) < 1e-9);
});
