import { assert, test } from "stemcall/test";
import { VAULT_X, avatarOf } from "../lib/field.js";

test("a new name reaches the other players", async (game) => {
  const ann = await game.connect();
  const bob = await game.connect();
  ann.ServerCall.RequestRename("Ann");
  assert.equal(await game.next(ann, "RenameResult"), [true, ""]);
  await game.settle();
  assert.equal(bob.areas[0].players.find((player) => player.id === ann.id)?.Nick, "Ann");
});

test("walking east finds a coin, and ends at the vault's door", async (game) => {
  const ann = await game.connect();
  const avatar = avatarOf(ann.areas[0], ann.id);
  assert(avatar);
  avatar.ServerCall.Steer({ x: 1000, y: 0 });
  await game.advance(4000);
  assert.equal(avatar.Position, { x: VAULT_X, y: 0 });
  assert.equal(ann.Gold, 35);
});

test("chat stays in its arena", async (game) => {
  const [ann, bob, cat] = await Promise.all([game.connect(), game.connect(), game.connect()]);
  await cat.ServerCall.Join("Dungeon");
  ann.relay("AllClientsInArea").Say("hello");
  await game.settle();
  assert.equal(game.received(bob, "Say"), [[ann.id, "hello"]]);
  assert.equal(game.received(cat, "Say"), []);
});
