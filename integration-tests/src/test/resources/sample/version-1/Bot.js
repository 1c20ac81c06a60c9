// The player that `stemcall client` and `stemcall load` run: it wanders about, and drinks what it can afford.
import { Host, namespace } from "stemcall";

/** @type {import("stemcall").Player} */
let me;

export default namespace("Bot", {
  onClient: {
    async ready(player) {
      me = player;
      console.log(`playing as ${await me.ServerCall.WhoAmI()}`);
      for (;;) {
        const price = (await me.ServerCall.Prices()).get("Potion");
        if (price !== undefined && me.Gold >= price) {
          await me.ServerCall.Buy("Potion", 1);
          await me.ServerCall.Drink();
        }
        await Host.sleep(1000);
      }
    },
    async appear(object) {
      if (object.kind !== "Avatar" || object.owner?.id !== me.id) return;
      while (object.alive) {
        const angle = Math.random() * 2 * Math.PI;
        object.ServerCall.Steer({ x: Math.cos(angle), y: Math.sin(angle) });
        await Host.sleep(500);
      }
    },
  },
});
