import { Host, Refusal, namespace } from "stemcall";

const TEXT = "x".repeat(2048);

export default namespace("Shutdown", {
  on: {
    async disconnect(player) {
      for (const end = Date.now() + 10; Date.now() < end;);
      await Host.storage.put(`first/${player.id}`, true);
      await Host.storage.put(`gold/${player.id}/${player.Gold}`, true);
    },
    stop: () => Host.storage.put("stopped", true),
  },
  server: {
    async Buy(player) {
      let delivered = false;
      player.Gold -= 30;
      try {
        console.log("delivering");
        await Host.sleep(600_000);
        delivered = true;
      } finally {
        if (!delivered) player.Gold += 30;
      }
    },
    Write(player) {
      const book = Host.area("book");
      try {
        for (let i = 0; i < 500; i++) book.spawn("Page", { Text: i + TEXT });
      } catch (error) {
        throw new Refusal(error.message);
      }
    },
  },
});
