// Chat goes from client to client as a relay. It is other people's text, so it enters the page only as text.
import { CallError } from "/stemcall.js";
import { byId, colorOf, field, notify } from "./page.js";

const MAX_MESSAGES = 100;

/** @param {import("/stemcall.js").Me} player */
export function startChat(player) {
  byId("chat").onsubmit = (event) => {
    event.preventDefault();
    try {
      send(player, field("message").value.trim());
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      notify(error.code === "TooLarge" ? "That message is too long." : error.reason);
    }
  };
}

/**
 * @param {import("/stemcall.js").Me} player
 * @param {string} text
 */
function send(player, text) {
  if (/^\/w\b/.test(text)) {
    const [, nick, secret] = text.match(/^\/w\s+(\S+)\s+(.+)/) ?? [];
    const receiver = player.world.players.find((other) => other.Nick === nick);
    if (!receiver) return notify("To whisper, write /w, the name of someone here, and your message.");
    player.relay("SingleClient", receiver.id).Whisper(secret);
    hear(player.id, `to ${nick}`, secret, "whisper");
  } else if (text) {
    player.relay("AllClientsInArea").Say(text);
  }
  field("message").value = "";
}

/**
 * @param {number} sender
 * @param {string} nick
 * @param {string} text
 * @param {"say" | "whisper"} manner
 */
export function hear(sender, nick, text, manner) {
  const name = document.createElement("b");
  name.textContent = nick;
  name.style.color = colorOf(sender);
  addLine(manner, name, text);
}

/** @param {string} news */
export function tell(news) {
  addLine("news", news);
}

/**
 * @param {string} className
 * @param {...(Node | string)} parts
 */
function addLine(className, ...parts) {
  const line = document.createElement("li");
  line.className = className;
  line.append(...parts);
  const messages = byId("messages");
  messages.append(line);
  if (messages.children.length > MAX_MESSAGES) messages.firstElementChild?.remove();
}
