// Each new player joins a table for four. A call arrives after the state that was sent before it.
///@ Area Table Visible Primary Capacity 4
///@ Struct Pose(int32 number, float32 x, float32 y, float32 z)
///@ Property Table Pose Stance Sync Viewers
///@ RemoteCall Server Open(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { Host, namespace } from "stemcall";

let opened = 0;

export default namespace("Tables", {
  on: {
    connect: (player) => Host.join("Table", player),
    areaCreated(table) {
      if (table.name.startsWith("open")) table.labels = { mode: table.name };
    },
    enterArea(table, player) {
      table.Stance = { number: table.players.length, x: 0, y: 0, z: 0 };
      player.ClientCall.Moved(0, 0, 0, 0);
    },
    leaveArea(table) {
      if (table.players.length === 0) table.destroy();
    },
  },
  server: {
    /** Opens more tables, which have labels of their own. */
    Open(player, number, x, y, z) {
      for (let i = 0; i < number; i++) Host.area("Table", `open ${opened++}`);
      player.ClientCall.Moved(number, x, y, z);
    },
  },
});
