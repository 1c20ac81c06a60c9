// What a real host never sends, or sends too rarely to wait for.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { generated, until } from "./support/client.js";
import {
  ScriptedHost,
  arrive,
  callId,
  frame,
  ownPlayer,
  ownValue,
  stopTime,
  text,
  u32,
  u64,
  welcome,
} from "./support/scripted-host.js";

const { connect, guestToken } = await generated("stemcall.js");
const receipt = (n) => frame(3, callId("Receipt"), u32(n));
const buy = (n) => frame(3, callId("Buy"), u32(n));

test("a handler can use the player, even for a call that came with its arrival", async (t) => {
  const host = new ScriptedHost();
  const seen = [];
  setImmediate(() => host.say(welcome(), ownPlayer, receipt(1), frame(9, "07", text("bye"))));
  const player = await connect({
    transport: host.transport,
    client: { Receipt: () => seen.push(player.id) },
    on: { ready: () => seen.push(player.account, player.roles), closed: (code) => seen.push(code) },
  });
  await until(() => seen.length === 4);
  assert.deepEqual(seen, ["ann", ["admin"], 7, "Refused"]);
});

test("a Close before Welcome fails connect with its reason, and nothing is retried", async () => {
  const host = new ScriptedHost();
  setImmediate(() => host.say(frame(9, "0c", text("x".repeat(300)))));
  await assert.rejects(connect({ transport: host.transport }), { code: "Unauthenticated", reason: "x".repeat(300) });
  assert.equal(host.sockets.length, 1);
});

test("wrong options are named", async () => {
  await assert.rejects(connect({ url: "localhost:7400" }), /must start with ws:/);
  await assert.rejects(connect("ws://localhost"), /such as \{ url \}/);
  await assert.rejects(connect({ tokn: "mine" }), /no option tokn\b/);
  await assert.rejects(connect({ on: { close() {} } }), /no hook on\.close\b/);
  await assert.rejects(connect({ transport: new ScriptedHost().transport, token: 5 }), /token must be a string/);
});

test("frames may be cut anywhere, and unknown frames and calls are skipped", async (t) => {
  const { host, player, log } = await arrive(t);
  const nick = frame(16, ownValue("Nick", text("Ann")));
  const stream = [frame(99, "0102"), frame(3, u32(1)), nick, frame(3, callId("Say"), text("x".repeat(200)))];
  for (const byte of stream.join("").match(/../g)) host.say(byte);
  assert.deepEqual(log, [
    ["change", player, "Nick"],
    ["Say", 0, "x".repeat(200)],
  ]);
  assert.equal(player.Nick, "Ann");
  assert.throws(() => (player.Nick = "Bob"), TypeError);
});

test("nothing runs after closed, even if a hook closes in the middle of a frame", async (t) => {
  const change = t.mock.fn((object) => object.close());
  const { host, log } = await arrive(t, { on: { change } });
  host.say(frame(16, ownValue("Nick", text("")), ownValue("Gold", u64(1))), receipt(1));
  assert.equal(change.mock.callCount(), 1);
  assert.deepEqual(log, [["closed", "Shutdown", "the player left"]]);
});

test("a bad value reaches no handler, is reported, and keeps the link", async (t) => {
  const { host, player, log } = await arrive(t);
  host.say(
    frame(3, callId("Receipt"), u32(1), "00"),
    frame(3, callId("Say"), text("x".repeat(1000))),
    frame(3, callId("Pushed"), u64(99), u64(1)),
    frame(16, ownValue("Nick", `${u32(1)}ff`)),
  );
  assert.deepEqual(
    log.map(([hook, error]) => `${hook} ${error.code}`),
    ["failed Malformed", "failed TooLarge", "failed NotFound", "failed Malformed"],
  );
  assert.equal(player.Nick, "");
  const sum = player.ServerCall.Add(1, 2);
  host.say(frame(5, u32(1), "03"));
  await assert.rejects(sum, { code: "Malformed", call: "Add" });
  assert.ok(player.online);
});

test("a broken frame closes with Protocol", async (t) => {
  for (const broken of [
    "00",
    "ffffffff01",
    frame(5, "01"),
    frame(10, u64(5)),
    frame(4, callId("Twice"), u32(0), u32(1)),
    welcome(),
  ]) {
    const { host, log } = await arrive(t);
    host.say(broken, receipt(1));
    assert.deepEqual(
      log.map((entry) => entry.slice(0, 2)),
      [["closed", "Protocol"]],
    );
    assert.match(await host.heard(), /^..090b/);
  }
});

test("a request is failed if it is unknown, has no handler, or its handler breaks", async (t) => {
  const logged = t.mock.method(console, "error", () => {});
  for (const [id, client, code] of [
    [u32(1), {}, "01"],
    [callId("Twice"), {}, "01"],
    [callId("Twice"), { Twice: () => assert.fail("a secret") }, "08"],
    [callId("Twice"), { Twice: async () => "no number" }, "08"],
  ]) {
    const { host } = await arrive(t, { client });
    host.say(frame(4, id, u32(5), u32(1)));
    const answer = await host.heard();
    assert.match(answer, new RegExp(`^..06${id}${u32(5)}${code}`));
    assert.ok(!answer.includes(text("a secret").slice(8)));
  }
  assert.equal(logged.mock.callCount(), 2);
});

test("with no timer running, it answers pings, acknowledges and resumes", async (t) => {
  stopTime(t);
  let tokens = 0;
  const { host, player, log } = await arrive(t, { token: async () => `token ${++tokens}` });
  host.say(frame(7, u64(3)));
  assert.equal(await host.heard(), frame(8, u64(3)) + frame(10, u64(2)));
  host.say(receipt(1).repeat(64));
  assert.equal(await host.heard(), frame(10, u64(66)));

  player.ServerCall.Buy(1);
  player.ServerCall.Buy(2);
  await host.heard();
  host.socket.lost("cut");
  player.ServerCall.Buy(3);
  assert.equal(player.online, false);
  assert.equal(await host.heard(), frame(1, "0203", text("token 2"), text("secret"), u64(66)));
  host.say(welcome({ resumed: true, received: 1 }));
  assert.equal(await host.heard(), buy(2) + buy(3));
  assert.deepEqual(log.slice(64), [
    ["link", false],
    ["link", true],
  ]);
});

test("a request that times out is never sent later, and is Unavailable if it never left", async (t) => {
  stopTime(t);
  const { host, player } = await arrive(t);
  const sent = player.ServerCall.Nothing();
  await host.heard();
  host.socket.lost("cut");
  player.ServerCall.Buy(1);
  const unsent = player.ServerCall.Nothing();
  player.ServerCall.Buy(2);
  t.mock.timers.tick(5000);
  await assert.rejects(sent, { code: "Timeout" });
  await assert.rejects(unsent, { code: "Unavailable" });
  await host.heard();
  host.say(welcome({ resumed: true }));
  assert.equal(await host.heard(), buy(1) + buy(2));
});

test("silence is a lost link, and attempts back off until the resume time is over", async (t) => {
  stopTime(t);
  const { host, log } = await arrive(t);
  t.mock.timers.tick(29_999);
  assert.deepEqual(log, []);
  t.mock.timers.tick(1);
  while (log.length < 2 && Date.now() < 200_000) {
    await host.heard();
    host.socket.lost("refused");
    t.mock.timers.tick(100);
  }
  assert.deepEqual(
    log.map((entry) => entry.slice(0, 2)),
    [
      ["link", false],
      ["closed", "Unavailable"],
    ],
  );
  assert.ok(Date.now() >= 90_000 && Date.now() < 96_000, `it gave up at ${Date.now()}`);
  assert.ok(host.sockets.length > 12 && host.sockets.length < 35, `${host.sockets.length} sockets`);
  assert.ok(host.sockets.every((socket) => socket.closed));
});

test("every open request settles when the player is gone", async (t) => {
  const { host, player, log } = await arrive(t);
  const requests = Promise.allSettled(Array.from({ length: 10_000 }, () => player.ServerCall.Nothing()));
  host.socket.lost("cut");
  await host.heard();
  host.say(frame(9, "06", text("gone")));
  assert.deepEqual(new Set((await requests).map(({ reason }) => reason.code)), new Set(["Timeout"]));
  assert.deepEqual(log.at(-1), ["closed", "NotFound", "gone"]);
  await assert.rejects(player.ServerCall.Nothing(), { code: "Unavailable" });
});

test("what waits for the host has a limit, which fails the call and keeps the player", async (t) => {
  const { host, player } = await arrive(t, { maxBufferedBytes: 20 });
  player.ServerCall.Buy(1);
  player.ServerCall.Buy(2);
  assert.throws(() => player.ServerCall.Buy(3), { code: "Unavailable" });
  player.dropLink();
  await assert.rejects(player.ServerCall.Nothing(), { code: "Unavailable" });
  await host.heard();
  host.say(welcome({ resumed: true, received: 1 }));
  player.ServerCall.Buy(4);
  assert.equal(await host.heard(), buy(2) + buy(4));
});

test("a huge frame closes before its body arrives", async (t) => {
  const { host, log } = await arrive(t);
  host.say("ffffff7f");
  assert.deepEqual(log[0].slice(0, 2), ["closed", "TooLarge"]);
});

test("a host that never answers fails connect after connectTimeoutMs", async () => {
  await assert.rejects(connect({ transport: new ScriptedHost().transport, connectTimeoutMs: 1 }), {
    code: "Unavailable",
    reason: /silent for 1 ms/,
  });
});

test("a URL's path is the socket's, or a proxy's prefix", async () => {
  const { addressOf } = await generated("stemcall-runtime/transports.js");
  assert.deepEqual(
    ["", "/", "/ws", "/game", "/game/", "/game/ws"].map((path) => addressOf(`https://localhost${path}?a`).href),
    ["", "", "", "/game", "/game", "/game"].map((prefix) => `wss://localhost${prefix}/ws?a`),
  );
});

test("a file keeps a guest's token, and one that holds something else is left alone", () => {
  const file = `${process.env.STEMCALL_CLIENT}/new/guest.token`;
  const token = guestToken(file);
  assert.notEqual(guestToken(`${file}2`), token);
  assert.equal(statSync(file).mode & 0o777, 0o600);
  writeFileSync(file, `\ufeff${token}\r\n`);
  assert.equal(guestToken(file), token);
  writeFileSync(file, "a saved game");
  assert.throws(() => guestToken(file), /guest\.token: the file has other content/);
  assert.equal(readFileSync(file, "utf8"), "a saved game");
});
