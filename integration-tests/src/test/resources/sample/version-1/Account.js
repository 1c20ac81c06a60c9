// Who a player is. Nobody configures a login here, so everyone is a guest, known by the token that their client keeps.
///@ Property Player string Nick Sync Viewers
///@ RemoteCall Server RequestRename(string name) MaxBytes 256 MaxRate 2
///@ RemoteCall Client RenameResult(bool accepted, string reason) MaxBytes 512
///@ RemoteRequest Server WhoAmI() -> string
import { Host, namespace } from "stemcall";

const NICK = /^[\p{L}\p{N}_-]{3,16}$/u;

export default namespace("Account", {
  on: {
    async connect(player) {
      player.Nick = (await Host.storage.get(`nick/${player.account}`)) ?? `guest${player.id % 10000}`;
    },
  },
  server: {
    async RequestRename(player, name) {
      if (!NICK.test(name)) {
        player.ClientCall.RenameResult(false, "A name is 3 to 16 letters or digits.");
        return;
      }
      await Host.storage.put(`nick/${player.account}`, name);
      player.Nick = name;
      player.ClientCall.RenameResult(true, "");
    },
    WhoAmI: (player) => player.Nick,
  },
  client: {
    RenameResult(accepted, reason) {
      if (!accepted) console.warn(reason);
    },
  },
});
