// The chat box and its messages.
import { byId, colorOf, element, field, notify, onSubmit } from "./page.js";

const MAX_MESSAGES = 30;

/** @param {import("/stemcall.js").Me} player */
export function startChat(player) {
  onSubmit("chat", async () => {
    const typed = field("message").value;
    const text = typed.trim();
    const [, nick, secret] = text.match(/^\/(?:w|whisper)\s+(\S+)\s+(.+)/i) ?? [];
    if (secret) {
      await player.ServerCall.Whisper(nick, secret);
      hear(player.id, `to ${nick}`, secret, "whisper");
    } else if (text.startsWith("/")) {
      // It may be a mistyped whisper, so nobody gets it.
      return notify("To whisper, write /w, a name and your message.");
    } else if (text) {
      player.relay("AllClientsInArea").Say(text);
    }
    if (field("message").value === typed) field("message").value = "";
  });
}

/**
 * @param {number} sender
 * @param {string} nick
 * @param {string} text
 * @param {"say" | "whisper"} manner
 */
export function hear(sender, nick, text, manner) {
  const name = element("b", nick);
  name.style.color = colorOf(sender);
  tell(name, text).className = manner;
}

/** @param {...(Node | string)} parts */
export function tell(...parts) {
  const messages = byId("messages");
  if (messages.children.length >= MAX_MESSAGES) messages.firstElementChild?.remove();
  return messages.appendChild(element("li", ...parts));
}
