// The host makes /stemcall.js from the tags in the scripts, so this page needs no build.
import { connect } from "/stemcall.js";
import { hear, startChat, tell } from "./chat.js";
import { control, startControls } from "./controls.js";
import { erase, showHit, showThrow, speak, startDrawing } from "./field.js";
import { byId, element, explain, field, notify, onSubmit, setStatus } from "./page.js";
import { showInventory, showPrices, startShop } from "./shop.js";
/** @import { Arena } from "/stemcall.js" */

/** @param {number} id 0 is the server */
const nickOf = (id) => (id === 0 ? "server" : (player.world.players.find((it) => it.id === id)?.Nick ?? "someone"));

/** The address holds the arena's code, so that a link takes friends to the same arena. */
const wantedCode = () => new URLSearchParams(location.search).get("arena") ?? "";

/** @param {Arena} arena */
function showLeaders(arena) {
  const rows = arena.Leaders.map(({ nick, hits }) => element("li", element("span", nick), element("b", String(hits))));
  byId("leaders").replaceChildren(...rows);
}

/** @type {import("/stemcall.js").Me} */
const player = await connect({
  reconnect: true,
  // What the server and other players may call.
  client: {
    Say(sender, text) {
      hear(sender, nickOf(sender), text, "say");
      speak(sender, text);
    },
    Whispered: (sender, text) => hear(sender, nickOf(sender), text, "whisper"),
    Thrown: (avatar, spot) => showThrow(avatar, spot),
    KnockedOut: (winner, loser) => void tell(`${winner} has knocked out ${loser}!`),
    PricesChanged: (prices) => showPrices(prices),
  },
  // The client keeps the world up to date. The page only has to show it.
  on: {
    ready(me) {
      setStatus("");
      showInventory(me);
      me.ServerCall.Prices().then(showPrices, explain);
    },
    appear(object) {
      if (object.kind === "Avatar" && object.owner === player) control(object);
      if (object.kind === "Player") tell(`${object.Nick} is here.`);
      if (object.kind !== "Arena") return;
      showLeaders(object);
      if (object.Code !== wantedCode()) player.ServerCall.Join(wantedCode()).catch(explain);
    },
    change(object, property) {
      if (object === player) showInventory(player);
      if (object.kind === "Arena") showLeaders(object);
      if (object.kind === "Avatar" && property === "Hearts") showHit(object);
    },
    vanish(object) {
      if (object.family === "entity") erase(object);
    },
    link: (online) => setStatus(online ? "" : "Reconnecting…"),
    reconnecting: () => setStatus("Reconnecting…"),
    failed: explain,
    closed: (code) => setStatus(code === "Replaced" ? "You are playing in another window." : "You have left the game."),
  },
}).catch((error) => {
  setStatus(error.code === "Refused" ? error.reason : "The game can't be reached. Reload to try again.");
  throw error;
});

onSubmit("rename", async () => {
  await player.ServerCall.Rename(field("nick").value);
  byId("menu").removeAttribute("open");
  notify(`You are now ${player.Nick}.`);
});

field("code").value = wantedCode();
onSubmit("join", async () => {
  const code = field("code").value.trim();
  history.replaceState(null, "", code ? `?${new URLSearchParams({ arena: code })}` : location.pathname);
  await player.ServerCall.Join(code);
  byId("menu").removeAttribute("open");
});

startDrawing(player);
startControls(player);
startChat(player);
startShop(player);
setInterval(() => (byId("ping").textContent = `${Math.round(player.ping)} ms`), 1000);

const touch = matchMedia("(pointer: coarse)").matches;
tell(
  touch
    ? "Tap to walk. Tap a rival, or use a second finger, to throw."
    : "Move with WASD or the arrows. Click to throw.",
);
