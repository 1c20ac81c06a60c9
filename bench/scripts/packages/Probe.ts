// Uses two large packages, and tells a client which save is live.
///@ RemoteCall Server Version(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { World } from "planck";
import { namespace } from "stemcall";
import { z as zod } from "zod";

const VERSION = 0;

const Point = zod.object({ x: zod.number(), y: zod.number() });
type Point = zod.infer<typeof Point>;

const world = new World({ gravity: { x: 0, y: -10 } });
const ball = world.createDynamicBody();

export default namespace("Probe", {
  server: {
    Version(player, number, x, y, z) {
      const point: Point = Point.parse({ x, y });
      ball.setPosition(point);
      player.ClientCall.Moved(VERSION, point.x, point.y, z);
    },
  },
});
