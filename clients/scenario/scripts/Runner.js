// The entity that realtime.json moves.
///@ Entity Runner
///@ Property Runner Vector2 Position Sync Viewers Precision 0.01 History 500ms
///@ RemoteRequest Server SpawnRunner() -> ident On Room
///@ RemoteCall Server Steer(Vector2 heading) On Runner Input 25
import { namespace } from "stemcall";

export default namespace("Runner", {
  server: {
    SpawnRunner: (player, room) => room.spawn("Runner", {}, player).id,
    Steer(player, runner, heading) {
      runner.Position = { x: runner.Position.x + heading.x * 0.123, y: runner.Position.y };
    },
  },
});
