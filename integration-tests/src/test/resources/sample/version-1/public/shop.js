// The page only asks. The server decides, and the gold and items come back as synced properties.
import { byId, notify } from "./page.js";
/** @import { Item, Me } from "/stemcall.js" */

/** @type {Item[]} */
const ITEMS = ["Potion", "Key"];

/** @param {Me} player */
export async function startShop(player) {
  showInventory(player);
  for (const [item, price] of await player.ServerCall.Prices()) {
    byId(`${item}-buy`).textContent = `Buy for ${price}`;
    onClick(`${item}-buy`, () => player.ServerCall.Buy(item, 1));
  }
  onClick("drink", () => player.ServerCall.Drink());
  onClick("unlock", () => player.world.entities.find((entity) => entity.kind === "Door")?.ServerCall.Unlock());
}

/** @param {Me} player */
export function showInventory(player) {
  byId("gold").textContent = `${player.Gold} gold`;
  for (const item of ITEMS) byId(`${item}-count`).textContent = `× ${player.Items.get(item) ?? 0}`;
}

/**
 * A script's Refusal arrives as the error's reason.
 * @param {string} id
 * @param {() => Promise<unknown> | undefined} request
 */
function onClick(id, request) {
  byId(id).onclick = () => request()?.catch((error) => notify(error.reason));
}
