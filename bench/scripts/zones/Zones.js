// Puts a player into a Primary area on its own node, or on the other.
///@ Area Zone Primary
///@ RemoteCall Server OpenZones(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Settle(int32 number, float32 x, float32 y, float32 z)
///@ RemoteRequest Node Home() -> ident On Zone
import { Host, namespace } from "stemcall";

const zones = () => Array.from({ length: 20 }, (_, i) => Host.area("Zone", `zone ${i}`));
const homes = () => Promise.all(zones().map((zone) => zone.NodeCall.Home()));

export default namespace("Zones", {
  server: {
    async OpenZones(player, number, x, y, z) {
      await homes();
      player.ClientCall.Moved(number, x, y, z);
    },
    /** With a number of 1, the player moves. */
    async Settle(player, number, x, y, z) {
      const index = (await homes()).findIndex((home) => (home === Host.node.id) === (number === 0));
      await zones()[index].add(player);
      player.ClientCall.Moved(number, x, y, z);
    },
  },
  node: {
    Home: (zone) => Host.node.id,
  },
});
