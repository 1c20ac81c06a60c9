// Tickets whose ratings are too far apart to match. Rejoin keeps their players after their sockets have closed.
///@ Area Lounge Rejoin 3600s
///@ Area Duel Primary
///@ Queue Ranked Into Duel By Rating Spread 100 Widen 0.01
///@ Property Player int32 Rating
///@ RemoteCall Server Wait(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Challenge(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import { Host, namespace } from "stemcall";

const ranked = Host.queue("Ranked");
let waiting = 0;
let challenges = 0;

export default namespace("Tickets", {
  on: {
    /** Ends the match, puts the waiting player back, and answers the challenger. */
    async matched(duel, teams) {
      duel.destroy();
      const players = teams.flat();
      await ranked.add(players.filter((player) => player.Rating % 1000 === 0));
      players.find((player) => player.Rating % 1000 !== 0)?.ClientCall.Moved(0, 0, 0, 0);
    },
  },
  server: {
    async Wait(player, number, x, y, z) {
      player.Rating = 1000 * waiting++;
      await Host.area("Lounge", `${Math.floor(waiting / 100)}`).add(player);
      await ranked.add(player);
      player.ClientCall.Moved(number, x, y, z);
    },
    /** Completes a match with another waiting ticket each time. */
    Challenge(player, number, x, y, z) {
      player.Rating = 1000 * ((challenges++ * 7919) % waiting) + 1;
      return ranked.add(player);
    },
  },
});
