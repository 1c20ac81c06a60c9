///@ Area Crowd
///@ Area Field ViewRadius 100
///@ Entity Exact
///@ Property Exact Vector2 Position Sync Viewers
///@ Property Exact Vector2 Velocity
///@ Entity Located Viewpoint
///@ Property Located Vector2 Position Sync Viewers Location Precision 0.015625
///@ Property Located Vector2 Velocity
///@ Timer MoveCrowd 50ms On Crowd
///@ Timer MoveField 50ms On Field
///@ RemoteCall Server Join(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Count(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { Host, namespace } from "stemcall";
import { scatter } from "./walkers.js";

const { walkers, side, near } = Host.settings;
let ticks = 0;

/** @param {any} area */
function move(area) {
  for (const walker of area.entities) {
    const { Position: from, Velocity: by } = walker;
    const to = { x: from.x + by.x, y: from.y + by.y };
    if (Math.min(to.x, to.y) < 0 || Math.max(to.x, to.y) > side) walker.Velocity = { x: -by.x, y: -by.y };
    else walker.Position = to;
  }
  ticks++;
}

const world = () => Host.area(near ? "Field" : "Crowd", "world");

export default namespace("World", {
  on: {
    async areaCreated(area) {
      for (const [index, { x, y, dx, dy }] of scatter(walkers, side).entries()) {
        // Spawning a continent in one step would pass timeouts.script_ms.
        if (index % 1000 === 999) await Host.sleep(1);
        area.spawn(near ? "Located" : "Exact", { Position: { x, y }, Velocity: { x: dx, y: dy } });
      }
    },
  },
  server: {
    async Join(player, number, x, y, z) {
      await world().add(player);
      world().entities[number].owner = player;
      player.ClientCall.Moved(number, x, y, z);
    },
    Count(player, number, x, y, z) {
      player.ClientCall.Moved(ticks, x, y, z);
    },
  },
  timers: { MoveCrowd: move, MoveField: move },
});
