// Draws each entity, in every frame, as a copy of the shape in index.html that is named after its kind.
import { EDGE, THROW_RANGE, TREES } from "/shared/rules.js";
import { byId, colorOf } from "./page.js";
/** @import { AnyEntity, Avatar, Me, Vector2 } from "/stemcall.js" */

/** The screen's corners stay within the arena's ViewRadius. */
const VIEW_DIAGONAL = 56;
const MIN_PIXELS_A_UNIT = 17;
const SPEECH_MS = 5000;

/** @type {Map<AnyEntity, HTMLElement>} */
const shapes = new Map();
let camera = { x: 0, y: 0 };

const scale = () => Math.max(MIN_PIXELS_A_UNIT, Math.hypot(innerWidth, innerHeight) / VIEW_DIAGONAL);

/** @param {Vector2} spot */
const pixels = ({ x, y }) => `${x}px ${y}px`;

/** @param {PointerEvent} event */
export const toWorld = ({ clientX, clientY }) => ({
  x: camera.x + (clientX - innerWidth / 2) / scale(),
  y: camera.y + (clientY - innerHeight / 2) / scale(),
});

/**
 * @param {string} name
 * @param {string} layer
 */
function addShape(name, layer) {
  const shape = /** @type {HTMLElement} */ (byId(name).cloneNode(true));
  shape.removeAttribute("id");
  // What comes later is drawn on top.
  if (name === "Avatar") byId(layer).append(shape);
  else byId(layer).prepend(shape);
  return shape;
}

/**
 * @param {HTMLElement} shape
 * @param {string} part
 * @param {string} text
 */
function write(shape, part, text) {
  const [node] = shape.getElementsByClassName(part);
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Me} player */
export function startDrawing(player) {
  const ground = { x: -EDGE.x - 2, y: -EDGE.y - 2, width: 2 * EDGE.x + 4, height: 2 * EDGE.y + 4 };
  for (const [name, value] of Object.entries(ground)) byId("ground").setAttribute(name, String(value));
  byId("range").setAttribute("r", String(THROW_RANGE));
  for (const tree of TREES) addShape("Tree", "trees").style.translate = pixels(tree);

  requestAnimationFrame(function frame() {
    player.world.entities.forEach((entity) => draw(entity, player));
    const [width, height] = [innerWidth / scale(), innerHeight / scale()];
    byId("field").setAttribute("viewBox", `${camera.x - width / 2} ${camera.y - height / 2} ${width} ${height}`);
    byId("range").style.translate = pixels(camera);
    requestAnimationFrame(frame);
  });
}

/**
 * @param {AnyEntity} entity
 * @param {Me} player
 */
function draw(entity, player) {
  const shape = shapes.get(entity) ?? addShape(entity.kind, "entities");
  shapes.set(entity, shape);
  // For the player's own avatar this is predicted. For the others it lies between two updates.
  const position = entity.smooth.Position;
  shape.style.translate = pixels(position);
  if (entity.kind === "Coin") {
    write(shape, "label", String(entity.Worth));
  } else if (entity.kind === "Chest") {
    shape.classList.toggle("open", entity.EmptySeconds > 0);
    write(shape, "label", entity.EmptySeconds > 0 ? `${entity.EmptySeconds} s` : "needs a key");
  } else {
    if (entity.owner === player) camera = position;
    shape.style.color = colorOf(entity.ownerId);
    shape.classList.toggle("penguin", entity.ownerId === 0);
    shape.classList.toggle("hasty", entity.predicted.Haste > 0);
    shape.classList.toggle("away", entity.Away);
    write(shape, "label", entity.owner?.Nick ?? "");
    write(shape, "hearts", "♥".repeat(entity.Hearts));
  }
}

/** @param {AnyEntity} entity */
export function erase(entity) {
  shapes.get(entity)?.remove();
  shapes.delete(entity);
}

/**
 * @param {Avatar} thrower
 * @param {Vector2} spot
 */
export function showThrow(thrower, spot) {
  const from = thrower.smooth.Position;
  const top = { x: (from.x + spot.x) / 2, y: (from.y + spot.y) / 2 - 1.2 };
  const ball = addShape("Snowball", "effects");
  const flight = [
    { translate: pixels(from), scale: 1, opacity: 1 },
    { translate: pixels(top), scale: 1.3, offset: 0.2 },
    { translate: pixels(spot), scale: 1, opacity: 1, offset: 0.4 },
    { translate: pixels(spot), scale: 4, opacity: 0 },
  ];
  ball.animate(flight, 450).onfinish = () => ball.remove();
}

/** @param {Avatar} avatar */
export function showHit(avatar) {
  const wobble = { rotate: ["0deg", "-35deg", "25deg", "0deg"], scale: [1, 1.4, 0.9, 1] };
  shapes.get(avatar)?.querySelector(".figure")?.animate(wobble, 400);
}

/**
 * Shows a message over its sender's avatar for a while.
 * @param {number} sender
 * @param {string} text
 */
export function speak(sender, text) {
  for (const [entity, shape] of shapes) {
    if (sender === 0 || entity.ownerId !== sender) continue;
    const words = new Text(text.replace(/^(.{40}).+/su, "$1…"));
    shape.querySelector(".speech")?.replaceChildren(words);
    setTimeout(() => words.remove(), SPEECH_MS);
  }
}
