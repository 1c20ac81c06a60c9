// The player that `stemcall client` and `stemcall load` run. It wanders about, and throws at the nearest avatar.
import { Host, namespace } from "stemcall";
import { distance, polar } from "./shared/rules.js";

/** @type {import("stemcall").Player} */
let me;

export default namespace("Bot", {
  onClient: {
    ready(player) {
      me = player;
      console.log(`playing as ${me.Nick}`);
    },
    async appear(avatar) {
      if (avatar.kind !== "Avatar" || avatar.owner?.id !== me.id) return;
      for (let course = Math.random() * 7; avatar.alive; course += Math.random() - 0.5) {
        const spots = avatar.area.entities.flatMap((it) => (it.kind === "Avatar" && it !== avatar ? it.Position : []));
        spots.sort((a, b) => distance(a, avatar.Position) - distance(b, avatar.Position));
        await avatar.ServerCall.Throw(spots[0] ?? polar(course, 10));
        for (let step = 0; step < 6; step++) {
          avatar.ServerCall.Steer(polar(course, 1));
          await Host.sleep(70);
        }
      }
    },
  },
});
