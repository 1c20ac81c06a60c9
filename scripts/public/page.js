// What the parts of the page share.
import { CallError } from "/stemcall.js";
/** @import { Avatar, Me } from "/stemcall.js" */

/** A script's Refusal is written for players. Other reasons are written for developers. */
const EXCUSES = new Map([
  ["RateLimited", "Not so fast!"],
  ["TooLarge", "That is too long."],
]);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * An element that holds text. Other players' text must never enter the page as HTML.
 * @param {string} tag
 * @param {...(Node | string)} parts
 */
export function element(tag, ...parts) {
  const made = document.createElement(tag);
  made.append(...parts);
  return made;
}

/**
 * The golden angle gives neighbouring ids colours that are far apart.
 * @param {number} playerId
 */
export const colorOf = (playerId) => `hsl(${(playerId * 137.5 + 200) % 360} 80% 66%)`;

/** @param {Me} player */
export const avatarsOf = (player) => player.world.entities.filter((entity) => entity.kind === "Avatar");

/** @type {(player: Me) => Avatar | undefined} */
export const ownAvatar = (player) => avatarsOf(player).find((avatar) => avatar.owner === player);

/**
 * Says why the game can't be played, and turns the panel off, until it is called with "".
 * @param {string} text
 */
export function setStatus(text) {
  byId("status").textContent = text;
  byId("panel").inert = text !== "";
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 3000);
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof CallError)) throw error;
  notify(error.code === "Refused" ? error.reason : (EXCUSES.get(error.code) ?? "That didn't work. Try again."));
}

/**
 * Runs a form's action, and gives the keyboard back to the game.
 * @param {string} id
 * @param {() => Promise<void>} action
 */
export function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    action().catch(explain);
  };
}
