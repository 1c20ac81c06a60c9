// The page only asks. The server decides, and the gold and items come back as synced properties.
import { byId, explain, notify, ownAvatar } from "./page.js";
/** @import { Item, Me } from "/stemcall.js" */

/** @type {Item[]} */
const ITEMS = ["Potion", "Key"];

/** @param {Me} player */
export function startShop(player) {
  for (const item of ITEMS) byId(`${item}-buy`).onclick = () => player.ServerCall.Buy(item, 1).catch(explain);
  byId("Key-use").onclick = () => ownAvatar(player)?.ServerCall.Unlock().catch(explain);
  byId("Potion-use").onclick = () =>
    ownAvatar(player)
      ?.ServerCall.Drink()
      .then(() => notify("You run twice as fast!"), explain);
}

/** @param {ReadonlyMap<Item, number>} prices */
export function showPrices(prices) {
  for (const [item, price] of prices) byId(`${item}-buy`).textContent = `Buy for ${price}`;
}

/** @param {Me} player */
export function showInventory(player) {
  byId("me").textContent = player.Nick;
  byId("gold").textContent = `${player.Gold} gold`;
  for (const item of ITEMS) byId(`${item}-use`).children[0].textContent = `×${player.Items.get(item) ?? 0}`;
}
