import { Host, Refusal, namespace } from "stemcall";

export default namespace("Realtime", {
  server: {
    async Enter(player, name) {
      const field = Host.area("Field", name);
      await field.add(player);
      return field.id;
    },
    Spawn: (player, field, at) => field.spawn("Avatar", { Position: at, Pose: "new" }, player).id,
    Step(player, avatar, padding) {
      const x = avatar.Position.x + 1;
      avatar.Position = { x, y: 0 };
      avatar.Pose = "walking";
      avatar.Padding = String(x % 10).repeat(padding);
    },
    Jump(player) {
      player.Jumps++;
    },
    async Dawdle(player, avatar) {
      avatar.Pose = "dawdling";
      await Host.sleep(1);
    },
    Sleep: (player) => Host.sleep(1000),
    Move: (player, zone) => Host.area("Zone", zone).add(player),
    Glide(player) {
      player.Spot = { x: player.Spot.x + 1, y: 0 };
    },
    SpotOf: (player, field, playerId) => field.asSeenBy(player).get(Host.player(playerId)).Spot.x,
    Ping: (player) => player.ping,
    Warp(player, avatar, to, fail) {
      avatar.ClientCall.Warped();
      avatar.teleport({ Position: to });
      if (fail) throw new Refusal("No.");
    },
    WarpPlayer: (player, to) => player.teleport({ Spot: to }),
    Hide(player, avatar, hidden) {
      avatar.visibleTo = hidden ? [] : null;
    },
    Look(player, field, at, radius) {
      const seen = field.asSeenBy(player);
      const found = seen.near(at, radius, "Avatar").map((avatar) => seen.get(avatar));
      return found.map(({ Position, Pose }) => `${Math.round(Position.x)} ${Pose}`).join(", ");
    },
    LookAs(player, field, playerId) {
      field.asSeenBy(Host.player(playerId));
    },
  },
});
