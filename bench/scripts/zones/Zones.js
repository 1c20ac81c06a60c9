// Puts a player into a Primary area on its own node, or on the other.
///@ Area Zone Primary
///@ RemoteCall Server Settle(int32 number, float32 x, float32 y, float32 z)
///@ RemoteRequest Node Home() -> ident On Zone
import { Host, namespace } from "stemcall";

export default namespace("Zones", {
  server: {
    /** With a number of 1, the player moves. */
    async Settle(player, number, x, y, z) {
      for (let i = 0; ; i++) {
        const zone = Host.area("Zone", `zone ${i}`);
        if (((await zone.NodeCall.Home()) === Host.node.id) === (number === 0)) {
          await zone.add(player);
          return player.ClientCall.Moved(number, x, y, z);
        }
      }
    },
  },
  node: {
    Home: (zone) => Host.node.id,
  },
});
