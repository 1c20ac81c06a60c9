import { Host, Refusal, namespace } from "stemcall";

const royale = Host.queue("Royale");

/** @param {string[]} accounts */
const find = (accounts) => accounts.map((account) => Host.findPlayer(account));

export default namespace("Matches", {
  on: {
    login: (token) => ({ account: token }),
    connect(player) {
      player.Rating = Number(player.account.slice(1));
    },
    async areaCreated(area) {
      if (area.labels.mode === "slow") await Host.sleep(1000);
      if (area.labels.mode === "broken") throw new Refusal("No such map.");
    },
    matched(area, teams, queue) {
      const names = teams
        .map((team) =>
          team
            .map((player) => player.Rating)
            .sort()
            .join("+"),
        )
        .sort();
      console.log(`> ${queue} ${area.labels.mode} ${area.locked} ${area.players.length}: ${names.join(" ")}`);
    },
    unmatched(player, reason) {
      console.log(`> ${player.account} ${reason}`);
    },
  },
  server: {
    async Join(player, kind, party, mode) {
      try {
        const area = await Host.join(kind, party.length > 0 ? find(party) : player, { mode });
        return area.name;
      } catch (error) {
        throw new Refusal(error.message);
      }
    },
    Lock(player, room, locked) {
      room.locked = locked;
    },
    async Rooms(player, mode) {
      const rooms = await Host.listAreas("Room", mode ? { mode } : {});
      return rooms
        .map((room) => `${room.area.kind} ${room.labels.mode} ${room.players} ${room.locked}`)
        .sort()
        .join(", ");
    },
    async Enter(player, queue, party, mode) {
      try {
        await Host.queue(queue).add(party.length > 0 ? find(party) : player, { mode });
      } catch (error) {
        throw new Refusal(error.message);
      }
    },
    Cancel: (player, queue) => Host.queue(queue).remove(player),
    Regret(player) {
      royale.add(player);
      Host.join("Room", player);
      if (player.areas.length > 0) player.areas[0].locked = true;
      throw new Refusal("Undone.");
    },
  },
});
