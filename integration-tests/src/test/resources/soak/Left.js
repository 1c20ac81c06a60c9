// Version 0
///@ Area Room Visible Primary ViewRadius 30
///@ Entity Marker
///@ Property Marker int32 Step Sync Viewers
///@ Property Player int32 Steps Sync Owner
///@ Property Player Vector2 Position Sync Viewers Location Precision 0.01
///@ Property Player int32[] Trail Sync Viewers Persist
///@ Property Room int32 Visits Sync Viewers Persist
///@ RemoteCall Server StepInJavaScript(int32 step, string=>float32[] load)
///@ RemoteCall Client Stepped(int32 step)
///@ RemoteCall Client Heard(string=>float32[] load)
import { Host, namespace } from "stemcall";

export default namespace("Left", {
  on: {
    connect: (player) => Host.area("Room", `room ${player.id % 4}`).add(player),
    enterArea(area, player) {
      area.Visits += 1;
      area.spawn("Marker", {}, player);
    },
  },
  server: {
    async StepInJavaScript(player, step, load) {
      if (step % 10 === 0) await Host.sleep(20);
      if (step % 50 === 0) await Host.storage.put(`left ${player.id % 100}`, load);
      if (step % 14 === 0) await Host.area("Room", `room ${(player.id + step / 14) % 4}`).add(player);
      player.Position = { x: step % 60, y: 0 };
      if (player.Trail.push(step) > 8) player.Trail.shift();
      player.Steps += 1;
      player.ClientCall.Stepped(step);
      player.nearby.ClientCall.Heard(load);
    },
  },
});
