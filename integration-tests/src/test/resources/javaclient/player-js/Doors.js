///@ Entity Door
///@ Property Door int32[] Marks Sync Viewers
///@ RemoteRequest Server Build() -> ident
///@ RemoteRequest Server Mark(int32 n) -> void On Door
///@ RemoteRequest Server Raze() -> void On Door
///@ RemoteCall Server Finish(string story)
///@ RemoteCall Client Creak(int32 n) On Door Relay AllClientsInArea
///@ RemoteRequest Client Twice(int32 n) -> int32
import { Host, Refusal, namespace } from "stemcall";

const story = [];
let me;

export default namespace("Doors", {
  server: {
    async Build(player) {
      await Host.area("yard").add(player);
      return Host.area("yard").spawn("Door", {}, player).id;
    },
    async Mark(player, door, n) {
      door.Marks.push(n);
      door.ClientCall.Creak(n);
      if ((await player.ClientCall.Twice(21)) !== 42) throw new Refusal("wrong");
    },
    Raze(player, door) {
      door.destroy();
      return new Refusal("gone");
    },
    Finish: (player, text) => player.kick(text),
  },
  client: {
    Creak: (sender, door, n) => story.push(`Creak ${n} by ${sender === me.id ? "me" : sender}`),
    async Twice(n) {
      await Host.sleep(1);
      story.push(`Twice ${2 * n}`);
      return 2 * n;
    },
  },
  onClient: {
    async ready(player) {
      me = player;
      story.push(`ready ${Host.side}`);
      const door = Host.entity(await player.ServerCall.Build());
      await door.ServerCall.Mark(3);
      door.relay("AllClientsInArea").Creak(4);
      await door.ServerCall.Raze().catch((error) => story.push(error.code));
      try {
        door.Marks.push(1);
      } catch (error) {
        story.push(error.message.includes("only on the server") ? "read-only" : error.message);
      }
      await Host.sleep(1200); // Longer than the test's timeouts.async_ms, which doesn't bind a hook.
      player.ServerCall.Finish(story.join(", "));
    },
    appear: (object) => story.push(`appear ${object.kind}`),
    vanish: (object) => story.push(`vanish ${object.kind}`),
    change: (object, property) => story.push(`change ${object[property][0]}`),
  },
});
