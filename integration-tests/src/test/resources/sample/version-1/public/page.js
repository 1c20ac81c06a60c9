// What the parts of the page share.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * The golden angle gives neighbouring ids colours that are far apart.
 * @param {number} playerId
 */
export const colorOf = (playerId) => `hsl(${(playerId * 137.5 + 60) % 360} 85% 72%)`;

/**
 * @param {import("/stemcall.js").Me} player
 * @param {number} id 0 is the server
 */
export function nickOf(player, id) {
  return id === 0 ? "server" : (player.world.players.find((other) => other.id === id)?.Nick ?? "someone far away");
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text, { stay = false } = {}) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  if (!stay) noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 3000);
}
