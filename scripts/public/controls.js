// Turns keys, the mouse and fingers into inputs.
import { STEP, distance, landing, move } from "/shared/rules.js";
import { showThrow, toWorld } from "./field.js";
import { avatarsOf, byId, explain, field, ownAvatar } from "./page.js";
/** @import { Avatar, Me, Vector2 } from "/stemcall.js" */

/** Within the MaxRate of Throw. */
const THROW_EVERY_MS = 380;
const TAP_MS = 300;

/** @type {Set<string>} */
const keys = new Set();
/** @type {PointerEvent | null} The finger that steers. */
let finger = null;
/** @type {Vector2 | null} Where a tap has sent the avatar. */
let goal = null;
let thrownAt = -Infinity;

/**
 * The client sends each heading, and moves the avatar at once, by the same rule as the server.
 * @param {Avatar} avatar
 */
export function control(avatar) {
  goal = null;
  avatar.control(
    "Steer",
    () => {
      const heading = pressed() ?? towards(avatar, finger ? toWorld(finger) : goal);
      return heading && [heading];
    },
    move,
  );
}

function pressed() {
  /** @param {...string} codes */
  const held = (...codes) => Number(codes.some((code) => keys.has(code)));
  const x = held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA");
  const y = held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW");
  if (x === 0 && y === 0) return null;
  goal = null;
  return { x, y };
}

/**
 * A heading shorter than 1 makes a shorter step, so the avatar stops right on the spot.
 * @param {Avatar} avatar
 * @param {Vector2 | null} spot
 */
function towards({ predicted: { Position: from, Haste } }, spot) {
  const step = Haste > 0 ? 2 * STEP : STEP;
  if (spot && distance(from, spot) > 0.05) return { x: (spot.x - from.x) / step, y: (spot.y - from.y) / step };
  return (goal = null);
}

/**
 * @param {Me} player
 * @param {Vector2} aim
 */
function throwAt(player, aim) {
  const avatar = ownAvatar(player);
  if (!avatar || !player.online || performance.now() - thrownAt < THROW_EVERY_MS) return;
  thrownAt = performance.now();
  showThrow(avatar, landing(avatar.predicted.Position, aim));
  avatar.ServerCall.Throw(aim).catch(explain);
}

/** @param {Me} player */
export function startControls(player) {
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement) {
      if (event.key === "Escape") event.target.blur();
    } else if (event.key === "Enter" && event.target === document.body) {
      event.preventDefault();
      field("message").focus();
    } else if (!event.ctrlKey && !event.metaKey && !event.repeat) {
      keys.add(event.code);
      if (event.code === "KeyQ" && player.online) byId("Potion-use").click();
      if (event.code === "KeyE" && player.online) byId("Key-use").click();
    }
  });
  addEventListener("keyup", (event) => keys.delete(event.code));
  addEventListener("blur", () => keys.clear());

  const ground = byId("field");
  let pressedAt = 0;
  ground.onpointerdown = (event) => {
    const spot = toWorld(event);
    const onRival = avatarsOf(player).some((it) => it.owner !== player && distance(it.smooth.Position, spot) < 2);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.pointerType === "mouse" || finger || onRival) return throwAt(player, spot);
    [finger, goal, pressedAt] = [event, spot, event.timeStamp];
  };
  ground.onpointermove = (event) => {
    if (event.pointerId === finger?.pointerId) finger = event;
  };
  ground.onpointerup = ground.onpointercancel = (event) => {
    if (event.pointerId !== finger?.pointerId) return;
    finger = null;
    if (event.timeStamp - pressedAt > TAP_MS) goal = null;
  };

  // A browser makes no click for a second finger.
  byId("shop").onpointerdown = (event) => {
    if (!event.isPrimary && event.target instanceof Element) event.target.closest("button")?.click();
  };
}
