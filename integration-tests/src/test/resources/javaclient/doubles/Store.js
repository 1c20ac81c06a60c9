///@ Area Cellar
///@ RemoteRequest Server Who() -> string
///@ RemoteRequest Server Redeem(string path) -> string
///@ RemoteCall Server Descend()
import { Host, Refusal, namespace } from "stemcall";

export default namespace("Store", {
  on: {
    login() {
      throw new Refusal("closed");
    },
    areaCreated() {
      throw new Error("flooded");
    },
  },
  server: {
    Who: (player) => `${player.account} ${player.roles}`,
    async Redeem(player, path) {
      const options = { method: "POST", headers: { "X-Account": player.account }, body: "receipt" };
      try {
        const response = await Host.fetch(`http://127.0.0.1:1/${path}`, options);
        return `${response.status} ${response.headers["content-type"]} ${response.text()}`;
      } catch (error) {
        return error.code;
      }
    },
    Descend: (player) =>
      Host.area("Cellar", "deep")
        .add(player)
        .catch(() => {}),
  },
});
