///@ Property Player string Nick Sync Owner
///@ Property Player int32 Gold Sync Owner
///@ Entity Monster
///@ Property Monster string Name Sync Viewers
///@ Property Monster Vector2 Position Sync Viewers
///@ RemoteCall Server Fill(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { Host, namespace } from "stemcall";

const IN_EACH_AREA = 1000;

export default namespace("World", {
  server: {
    Fill(player, number, x, y, z) {
      const area = Host.area(`cave ${number}`);
      for (let i = 0; i < IN_EACH_AREA; i++) area.spawn("Monster", { Name: `goblin ${number * IN_EACH_AREA + i}` });
      player.ClientCall.Moved(number, x, y, z);
    },
  },
  on: {
    connect(player) {
      player.Nick = `hero ${player.id}`;
    },
  },
});
