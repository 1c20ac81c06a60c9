// Draws each entity as a copy of the shape in index.html that is named after its kind.
import { byId, colorOf, field, nickOf } from "./page.js";
/** @import { AnyEntity, Me } from "/stemcall.js" */

const SPEECH_MS = 5000;
const SPEECH_LETTERS = 40;

/** @type {Map<AnyEntity, HTMLElement>} */
const shapes = new Map();

/** @param {string} name */
export function showArena(name) {
  byId("field").dataset.arena = field("arena").value = name;
}

/**
 * @param {AnyEntity} entity
 * @param {Me} player
 */
export function draw(entity, player) {
  const shape = shapes.get(entity) ?? addShape(entity);
  const [label] = shape.getElementsByClassName("label");
  if (entity.kind === "Door") {
    shape.classList.toggle("open", entity.OpenSeconds > 0);
    label.textContent = entity.OpenSeconds > 0 ? `${entity.OpenSeconds} s` : "locked";
    return;
  }
  shape.style.translate = `${entity.Position.x}px ${entity.Position.y}px`;
  if (entity.kind === "Coin") {
    label.textContent = String(entity.Worth);
  } else {
    shape.classList.toggle("mine", entity.owner === player);
    shape.style.color = colorOf(entity.ownerId);
    label.textContent = nickOf(player, entity.ownerId);
  }
}

/** @param {AnyEntity} entity */
export function erase(entity) {
  shapes.get(entity)?.remove();
  shapes.delete(entity);
}

/**
 * Shows a message over its sender's avatar for a while.
 * @param {Me} player
 * @param {number} sender
 * @param {string} text
 */
export function speak(player, sender, text) {
  const avatar = player.world.entities.find((entity) => entity.kind === "Avatar" && entity.ownerId === sender);
  const speech = avatar && shapes.get(avatar)?.querySelector(".speech");
  if (!speech) return;
  const words = new Text(text.length > SPEECH_LETTERS ? `${text.slice(0, SPEECH_LETTERS)}…` : text);
  speech.replaceChildren(words);
  setTimeout(() => words.remove(), SPEECH_MS);
}

/** @param {AnyEntity} entity */
function addShape(entity) {
  const shape = /** @type {HTMLElement} */ (byId(entity.kind).cloneNode(true));
  shape.removeAttribute("id");
  // What comes later is drawn on top.
  if (entity.kind === "Avatar") byId("entities").append(shape);
  else byId("entities").prepend(shape);
  shapes.set(entity, shape);
  return shape;
}
