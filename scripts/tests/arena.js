import { assert, test } from "stemcall/test";
import { distance } from "../shared/rules.js";

/** @param {import("stemcall").Player} player */
function avatarOf(player) {
  const avatar = player.areas[0].entities.find((entity) => entity.owner === player);
  assert(avatar?.kind === "Avatar");
  return avatar;
}

test("a name belongs to one player", async (game) => {
  const [ann, bob] = [await game.connect(), await game.connect()];
  await ann.ServerCall.Rename("Zoe\u0308");
  assert.equal(ann.Nick, "Zoë");
  for (const name of ["ZOË", "Server", "<b>", "Fox#1234"]) {
    await assert.fails(bob.ServerCall.Rename(name), "Refused");
    await game.advance(500);
  }
  await ann.ServerCall.Rename("अनिता");
  await bob.ServerCall.Rename("zoë");
  await bob.ServerCall.Rename("สมศักดิ์");
});

test("three hits knock a player out, and count on the leaderboard", async (game) => {
  const [ann, bob] = [await game.connect(), await game.connect()];
  const target = avatarOf(bob).Position;
  for (let i = 0; i < 3; i++) assert(await avatarOf(ann).ServerCall.Throw(target));
  assert.equal(await game.next(bob, "KnockedOut"), [ann.Nick, bob.Nick]);
  assert.equal(ann.Gold, 35);
  await game.advance(2100);
  const [arena] = bob.areas;
  assert(arena.kind === "Arena");
  assert.equal([...arena.Leaders], [{ nick: ann.Nick, hits: 3 }]);
});

test("a key opens a chest, but only from nearby", async (game) => {
  const ann = await game.connect();
  const avatar = avatarOf(ann);
  /** @param {import("stemcall").Vector2} goal */
  async function walkTo(goal) {
    while (distance(avatar.Position, goal) > 0.5) {
      avatar.ServerCall.Steer({ x: (goal.x - avatar.Position.x) * 9, y: (goal.y - avatar.Position.y) * 9 });
      await game.advance(50);
    }
  }
  await ann.ServerCall.Buy("Key", 1);
  await walkTo({ x: 0, y: -4 });
  await assert.fails(avatar.ServerCall.Unlock(), "Refused");
  await walkTo({ x: 0, y: -9 });
  await avatar.ServerCall.Unlock();
  await walkTo({ x: 2.5, y: -9 });
  assert.equal(ann.Gold, 13);
});

test("chat and whispers stay in their arena", async (game) => {
  const [ann, bob, cat] = await Promise.all([game.connect(), game.connect(), game.connect()]);
  await cat.ServerCall.Join("friends");
  await game.settle();
  ann.relay("AllClientsInArea").Say("hello");
  await ann.ServerCall.Whisper(bob.Nick.toUpperCase(), "psst");
  await assert.fails(ann.ServerCall.Whisper(cat.Nick, "psst"), "Refused");
  await game.settle();
  assert.equal(game.received(bob, "Say"), [[ann.id, "hello"]]);
  assert.equal(game.received(bob, "Whispered"), [[ann.id, "psst"]]);
  assert.equal(game.received(cat, "Say"), []);
});
