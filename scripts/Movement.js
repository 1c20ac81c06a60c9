// A client sends only its heading, at most 30 times a second, and predicts the result with the same function.
///@ Property Avatar Vector2 Position Sync Viewers Location Precision 0.01 History 500ms
///@ Property Avatar uint16 Haste Sync Viewers
///@ RemoteCall Server Steer(Vector2 heading) On Avatar Input 30
import { namespace } from "stemcall";
import { move } from "./shared/rules.js";

export default namespace("Movement", {
  server: {
    Steer(player, avatar, heading) {
      move(avatar, heading);
      for (const coin of avatar.area.near(avatar.Position, 1.5, "Coin")) {
        player.Gold += coin.Worth;
        coin.destroy();
      }
    },
  },
});
