// A snowball hits what the thrower saw on its screen, even though the target has moved on since.
///@ Property Avatar uint8 Hearts = 3 Sync Viewers
///@ RemoteRequest Server Throw(Vector2 aim) -> bool On Avatar MaxRate 3
///@ RemoteCall Client Thrown(Vector2 spot) On Avatar
///@ RemoteCall Client KnockedOut(string winner, string loser)
import { Host, namespace } from "stemcall";
import { outerSpot, startingSpot } from "./lib/spots.js";
import { landing } from "./shared/rules.js";

const SPLASH = 1.6;
const BOUNTY = 5;

export default namespace("Snowballs", {
  server: {
    Throw(player, avatar, aim) {
      const spot = landing(avatar.Position, aim);
      avatar.except(player).ClientCall.Thrown(spot);

      const seen = avatar.area.asSeenBy(player).near(spot, SPLASH, "Avatar");
      const target = seen.find((other) => other !== avatar && !other.Away);
      if (!target) return false;

      Host.leaderboard("Hits").submit(player.account, 1, player.Nick);
      if (--target.Hearts === 0) {
        player.Gold += BOUNTY;
        target.teleport({ Position: target.owner ? startingSpot() : outerSpot(), Hearts: 3 });
        avatar.area.ClientCall.KnockedOut(player.Nick, target.owner?.Nick ?? "a penguin");
      }
      return true;
    },
  },
  client: {
    Thrown: (avatar, spot) => console.debug(`a snowball lands at ${spot.x}, ${spot.y}`),
    KnockedOut: (winner, loser) => console.log(`${winner} has knocked out ${loser}`),
  },
});
