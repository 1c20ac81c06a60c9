import { Host } from "stemcall";
import { assert, test } from "stemcall/test";

test("settling waits for storage and for answers, but not for the clock", async (game) => {
  const ann = await game.connect();
  ann.ServerCall.Deposit(5);
  await game.settle();
  assert.equal(ann.Coins, 5);

  game.answer(ann, "Confirm", true);
  ann.ServerCall.Withdraw();
  await game.advance(999);
  assert.equal(game.received(ann, "Paid"), []);
  await game.advance(1);
  assert.equal(game.received(ann, "Paid"), [[5]]);
});

test("storage starts empty, and leaving is complete", async (game) => {
  assert.equal(await game.admin("Peek", "coins"), null);
  await game.disconnect(await game.connect());
  assert.equal(await game.admin("Peek", "left"), true);
});

test("relays and refusals reach the test", async (game) => {
  const [ann, bob] = await Promise.all([game.connect(), game.connect()]);
  ann.relay("OtherClients").Shout("hi");
  await game.settle();
  assert.equal(game.received(bob, "Shout"), [[ann.id, "hi"]]);
  bob.ServerCall.Deposit(0);
  assert.equal((await game.nextFailure(bob)).reason, "nothing to deposit");
});

test("the game's timers follow the host's clock alone", async (game) => {
  const ann = await game.connect();
  await Host.sleep(30);
  await game.advance(10);
  assert.equal(game.received(ann, "Tick").length, 2);
});

test("a route is called without its rate", async (game) => {
  for (const who of ["ann", "bob"]) {
    const response = await game.http("POST", `/audit/${who}`, { headers: { "X-Key": "k" }, body: { coins: 1 } });
    assert.equal(response.json(), [who, "k", { coins: 1 }]);
  }
  assert.equal((await game.http("GET", "/none")).status, 404);
});

test("a client with lag hears late", async (game) => {
  const slow = await game.connect({ lag: 200, jitter: 20 });
  slow.ServerCall.Deposit(0);
  const failure = game.nextFailure(slow).then(() => "slow");
  assert.equal(await Promise.race([failure, Host.sleep(100).then(() => "timer")]), "timer");
  await failure;
});
