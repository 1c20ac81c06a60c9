// Who a player is. Nobody configures a login here, so everyone is a guest, known by the token that their client keeps.
///@ Property Player string Nick Sync Viewers Persist
///@ RemoteRequest Server Rename(string name) -> void MaxBytes 256 MaxRate 2
import { Host, Refusal, namespace } from "stemcall";
import { fold } from "./lib/names.js";

const ANIMALS = ["Fox", "Hare", "Husky", "Lynx", "Moose", "Otter", "Owl", "Seal", "Wolf", "Yak"];

/** Marks are part of words in Hindi, Thai and other scripts. Only the names that the server gives have a #. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{1,19}$/u;

/** @param {number} count */
const random = (count) => Math.floor(Math.random() * count);

/**
 * Reserves a name for an account, unless another has it.
 * @param {string} name
 * @param {string} account
 */
async function claim(name, account) {
  if (fold(name) === "server") return false;
  return (await Host.storage.update(`name/${fold(name)}`, (owner) => owner ?? account)) === account;
}

export default namespace("Account", {
  on: {
    async connect(player, isNew) {
      if (!isNew) return;
      // Version 0.1 of this game kept names in Host.storage.
      const old = await Host.storage.get(`nick/${player.account}`);
      const keep = old && (await claim(old, player.account));
      player.Nick = keep ? old : `${ANIMALS[random(ANIMALS.length)]}#${1000 + random(9000)}`;
    },
  },
  server: {
    async Rename(player, typed) {
      const name = typed.trim().normalize("NFC");
      if (!NAME.test(name)) throw new Refusal("A name is 2 to 20 letters or digits.");
      if (!(await claim(name, player.account))) throw new Refusal("That name is taken.");
      const old = player.Nick;
      player.Nick = name;
      if (fold(old) !== fold(name)) await Host.storage.delete(`name/${fold(old)}`);
    },
  },
});
