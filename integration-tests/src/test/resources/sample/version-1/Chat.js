// Chat is relayed: the host checks each message, stamps it with the true sender, and forwards it.
///@ RemoteCall Client Say(string text) Relay AllClientsInArea MaxBytes 256 MaxRate 3
///@ RemoteCall Client Whisper(string text) Relay SingleClient MaxBytes 256 MaxRate 3
import { Host, namespace } from "stemcall";

/** @param {number} sender 0 is the server. */
function nickOf(sender) {
  return sender === 0 ? "server" : (Host.player(sender)?.Nick ?? "someone far away");
}

export default namespace("Chat", {
  relay: {
    Say: (player, text) => text.trim() !== "",
  },
  admin: {
    Announce: (text) => Host.ClientCall.Say(text),
  },
  client: {
    Say: (sender, text) => console.log(`${nickOf(sender)}: ${text}`),
    Whisper: (sender, text) => console.log(`${nickOf(sender)} whispers: ${text}`),
  },
});
