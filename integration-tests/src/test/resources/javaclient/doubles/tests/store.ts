import { assert, test, type Game } from "stemcall/test";

test("a test logs in as an account, and answers its fetches", async (game: Game) => {
  await assert.fails(game.connect("ann"), "Unauthenticated");
  const ann = await game.connect({ account: "ann", roles: ["tester"] });
  assert.equal(await ann.ServerCall.Who(), "ann tester");

  game.mockFetch("http://127.0.0.1:1/receipts", { body: { valid: true } });
  game.mockFetch("http://127.0.0.1:1/receipts/old", { status: 410, headers: { "Content-Type": "a/b" }, body: "gone" });
  game.mockFetch("http://127.0.0.1:1/slow", { fail: "Timeout" });
  assert.equal(await ann.ServerCall.Redeem("receipts/7"), '200 application/json {"valid":true}');
  assert.equal(await ann.ServerCall.Redeem("receipts/old"), "410 a/b gone");
  assert.equal(await ann.ServerCall.Redeem("slow"), "Timeout");
  assert.equal(await ann.ServerCall.Redeem("other"), "Unavailable");
  const { method, url, headers, body } = game.fetches[3];
  assert.equal([method, url, headers["x-account"], body], ["POST", "http://127.0.0.1:1/other", "ann", "receipt"]);
});

test("an error is expected by its hook's name", async (game) => {
  game.expectError("areaCreated");
  (await game.connect({ account: "ann" })).ServerCall.Descend();
});
