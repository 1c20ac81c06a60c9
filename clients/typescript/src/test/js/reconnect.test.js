// Logging in again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shared } from "./support/client.js";
import { arrive, callId, frame, ownPlayer, sized, stopTime, text, u32, u64, welcome } from "./support/scripted-host.js";

const close = (code) => frame(9, code, text("why"));
const names = (log) => log.splice(0).map(([hook, first]) => `${hook} ${first.id ?? first}`);

test("after a restart the same player object logs in again, to the same account, with a new world", async (t) => {
  stopTime(t);
  const ready = t.mock.fn();
  let answer;
  const client = { Twice: () => new Promise((resolve) => (answer = resolve)) };
  const { host, player, log } = await arrive(t, { reconnect: true, client, on: { ready } });
  const { Buy, Nothing } = player.ServerCall;
  host.say(...shared("world-frames.json").setup.map(sized), frame(4, callId("Twice"), u32(1), u32(1)));
  const open = Nothing();
  await host.heard();
  log.length = 0;
  host.say(close("0f"));
  assert.deepEqual(names(log), ["vanish 9", "vanish 8", "reconnecting Shutdown"]);
  await assert.rejects(open, { code: "Timeout" });
  await assert.rejects(Nothing(), { code: "Unavailable" });

  t.mock.timers.tick(500);
  const hello = await host.heard();
  assert.equal(hello, host.firstHello);
  assert.ok(hello.length > 100, "it has a token");
  host.say(welcome({ player: 12 }), ownPlayer.replace(u64(7), u64(12)));
  assert.deepEqual(
    ready.mock.calls.map((call) => call.arguments[0] === player),
    [true, true],
  );
  assert.deepEqual([player.id, player.online, player.world.players], [12, true, [player]]);
  answer(2);
  Buy(1);
  assert.equal(await host.heard(), frame(3, callId("Buy"), u32(1)));
});

test("the delay doubles up to 15 s, and close ends the wait", async (t) => {
  stopTime(t);
  const { host, player, log } = await arrive(t, { reconnect: true });
  host.say(close("0f"));
  for (const most of [500, 1000, 2000, 4000, 8000, 15_000, 15_000]) {
    const [[hook, , , delayMs]] = log.splice(0);
    assert.ok(hook === "reconnecting" && delayMs >= most / 2 && delayMs <= most, `${hook} after ${delayMs}`);
    t.mock.timers.tick(most);
    await host.heard();
    host.socket.lost("refused");
  }
  player.close();
  t.mock.timers.tick(60_000);
  await host.heard();
  assert.deepEqual(names(log), ["reconnecting Unavailable", "closed Shutdown"]);
  assert.equal(host.sockets.length, 8);
});

test("it never follows a kick, a ban, a refused token, Replaced or close", async (t) => {
  stopTime(t);
  for (const code of ["07", "0c", "0e", "0b", null]) {
    const { host, player, log } = await arrive(t, { reconnect: true });
    if (code) host.say(close(code));
    else player.close();
    t.mock.timers.tick(60_000);
    await host.heard();
    assert.deepEqual([log.map(([hook]) => hook), host.sockets.length], [["closed"], 1]);
  }
});
