///@ Entity Walker
///@ Property Walker Vector2 Position Sync Viewers
///@ Property Walker Vector2 Heading
///@ RemoteCall Server Spawn(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Iterate(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Index(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Plain(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { Host, namespace } from "stemcall";

/** @typedef {{Position: {x: number, y: number}, Heading: {x: number, y: number}}} Mover */

/** @type {Mover[]} */
const plain = [];

/** @type {(start: number) => number} */
const nanosSince = (start) => Math.round((performance.now() - start) * 1e6);

export default namespace("Herd", {
  server: {
    Spawn(player, number, x, y, z) {
      for (let n = 0; n < number; n++) {
        plain.push({ Position: { x: n + 0.5, y: 0.5 }, Heading: { x: 0.25, y: 0.25 } });
        Host.area("plain").spawn("Walker", plain[n]);
      }
      player.ClientCall.Moved(number, x, y, z);
    },
    Iterate(player, number, x, y, z) {
      const start = performance.now();
      for (const entity of Host.area("plain").entities) {
        const { Position: at, Heading: heading } = entity;
        entity.Position = { x: at.x + heading.x, y: at.y + heading.y };
      }
      player.ClientCall.Moved(nanosSince(start), x, y, z);
    },
    Index(player, number, x, y, z) {
      const start = performance.now();
      const area = Host.area("plain");
      for (let i = 0; i < area.entities.length; i++) {
        const entity = area.entities[i];
        const { Position: at, Heading: heading } = entity;
        entity.Position = { x: at.x + heading.x, y: at.y + heading.y };
      }
      player.ClientCall.Moved(nanosSince(start), x, y, z);
    },
    Plain(player, number, x, y, z) {
      const start = performance.now();
      for (const mover of plain) {
        const { Position: at, Heading: heading } = mover;
        mover.Position = { x: at.x + heading.x, y: at.y + heading.y };
      }
      player.ClientCall.Moved(nanosSince(start), x, y, z);
    },
  },
});
