// Say is a relay: the host checks it, stamps it with the true sender, and forwards it.
// Whisper is a request, so that its sender learns whether it reached anyone.
///@ RemoteCall Client Say(string text) Relay AllClientsInArea MaxBytes 256 MaxRate 3
///@ RemoteRequest Server Whisper(string nick, string text) -> void MaxBytes 320 MaxRate 3
///@ RemoteCall Client Whispered(ident sender, string text)
import { Host, Refusal, namespace } from "stemcall";
import { fold } from "./lib/names.js";

/** @param {number} sender 0 is the server. */
const nickOf = (sender) => (sender === 0 ? "server" : (Host.player(sender)?.Nick ?? "someone"));

export default namespace("Chat", {
  relay: {
    Say: (player, text) => text.trim() !== "",
  },
  server: {
    Whisper(player, nick, text) {
      const found = player.areas.flatMap((arena) => arena.players).filter((other) => fold(other.Nick) === fold(nick));
      if (found.length !== 1 || !found[0].online) throw new Refusal(`${nick} can't be reached here.`);
      found[0].ClientCall.Whispered(player.id, text);
    },
  },
  admin: {
    Announce: (text) => Host.ClientCall.Say(text),
  },
  client: {
    Say: (sender, text) => console.log(`${nickOf(sender)}: ${text}`),
    Whispered: (sender, text) => console.log(`${nickOf(sender)} whispers: ${text}`),
  },
});
