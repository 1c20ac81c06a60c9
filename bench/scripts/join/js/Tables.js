// Each new player joins a table for four. A call arrives after the state that was sent before it.
///@ Area Table Visible Primary Capacity 4
///@ Property Table int32 Guests Sync Viewers
///@ RemoteCall Server Open(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { Host, namespace } from "stemcall";

let opened = 0;

export default namespace("Tables", {
  on: {
    connect: (player) => Host.join("Table", player),
    enterArea(table, player) {
      table.Guests += 1;
      player.ClientCall.Moved(0, 0, 0, 0);
    },
    leaveArea(table) {
      if (table.players.length === 0) table.destroy();
    },
  },
  server: {
    /** Opens more tables, which have labels of their own. */
    Open(player, number, x, y, z) {
      for (let i = 0; i < number; i++) Host.area("Table", `open ${++opened}`).labels = { mode: `${opened}` };
      player.ClientCall.Moved(number, x, y, z);
    },
  },
});
