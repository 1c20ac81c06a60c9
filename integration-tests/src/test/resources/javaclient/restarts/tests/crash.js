import { assert, test } from "stemcall/test";

test("a crash keeps what was answered, and runs no hook", async (game) => {
  await game.storage.update("ann", () => 7);
  let ann = await game.connect({ account: "ann" });
  await ann.ServerCall.Earn();
  await ann.ServerCall.Walk();
  await game.advance(86_400_000);
  await ann.ServerCall.Walk();
  const before = await ann.ServerCall.Now();

  await game.restart({ crash: true });

  ann = await game.connect({ account: "ann" });
  assert.equal([ann.Gold, ann.Steps], [8, 1]);
  assert.equal(await game.storage.get("stops"), null);
  assert((await ann.ServerCall.Now()) >= before);
});
