// The host makes /stemcall.js from the tags in the scripts, so this page needs no build.
import { connect } from "/stemcall.js";
import { hear, startChat, tell } from "./chat.js";
import { startSteering } from "./controls.js";
import { draw, erase, showArena, speak } from "./field.js";
import { byId, field, nickOf, notify } from "./page.js";
import { showInventory, startShop } from "./shop.js";

const player = await connect({
  // What the server and other players may call.
  client: {
    Say(sender, text) {
      hear(sender, nickOf(player, sender), text, "say");
      speak(player, sender, text);
    },
    Whisper(sender, text) {
      hear(sender, nickOf(player, sender), text, "whisper");
    },
    Unlocked(door, playerId) {
      tell(`${nickOf(player, playerId)} has opened the vault.`);
    },
    RenameResult(accepted, reason) {
      notify(accepted ? `You are now ${player.Nick}.` : reason);
    },
  },
  // The client keeps the world up to date. The page only has to show it.
  on: {
    appear(object) {
      if (object.family === "entity") draw(object, player);
      if (object.family === "player") tell(`${object.Nick} is here.`);
      if (object.kind === "Arena") showArena(object.name);
    },
    change(object, property) {
      if (object.family === "entity") draw(object, player);
      if (property === "Nick") player.world.entities.forEach((entity) => draw(entity, player));
      if (object === player) showInventory(player);
    },
    vanish(object) {
      if (object.family === "entity") erase(object);
    },
    link: (online) => notify(online ? "Back online." : "Reconnecting…", { stay: !online }),
    failed: (error) => notify(error.reason),
    closed(code, reason) {
      byId("panel").inert = true;
      notify(`You have left: ${reason}. Reload to play again.`, { stay: true });
    },
  },
}).catch((error) => {
  notify(error.message, { stay: true });
  throw error;
});

field("nick").value = player.Nick;
byId("rename").onsubmit = (event) => {
  event.preventDefault();
  player.ServerCall.RequestRename(field("nick").value.trim());
};

const arena = field("arena");
arena.onchange = () => {
  arena.blur();
  player.ServerCall.Join(/** @type {import("/stemcall.js").ArenaName} */ (arena.value)).catch((error) => {
    arena.value = player.areas[0]?.name;
    notify(error.reason);
  });
};

startSteering(player);
startChat(player);
await startShop(player);
byId("panel").inert = false;
notify("");
