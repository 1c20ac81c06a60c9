// Tells the server where the player wants to go. The server does the moving.
import { byId } from "./page.js";

/** Under the MaxRate of Steer. */
const STEER_EVERY_MS = 50;
const POINTER_SLACK_PX = 12;

/** @type {Set<string>} */
const keys = new Set();
/** @type {PointerEvent | null} */
let pointer = null;

/** @param {import("/stemcall.js").Me} player */
export function startSteering(player) {
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
    if (event.code.startsWith("Arrow")) event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) keys.add(event.code);
  });
  addEventListener("keyup", (event) => keys.delete(event.code));
  addEventListener("blur", () => keys.clear());

  const field = byId("field");
  field.onpointerdown = (event) => field.setPointerCapture((pointer = event).pointerId);
  field.onpointermove = (event) => (pointer &&= event);
  field.onpointerup = field.onpointercancel = () => (pointer = null);

  let sent = "";
  setInterval(() => {
    const avatar = player.world.entities
      .filter((entity) => entity.kind === "Avatar")
      .find(({ owner }) => owner === player);
    const heading = pointer ? towards(pointer) : pressed();
    const wanted = JSON.stringify([avatar?.id, heading]);
    if (!player.online || wanted === sent) return;
    sent = wanted;
    avatar?.ServerCall.Steer(heading);
  }, STEER_EVERY_MS);
}

function pressed() {
  /** @param {...string} codes */
  const held = (...codes) => Number(codes.some((code) => keys.has(code)));
  return {
    x: held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"),
    y: held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW"),
  };
}

/** @param {PointerEvent} target */
function towards({ clientX, clientY }) {
  const body = document.querySelector(".mine .body")?.getBoundingClientRect();
  const x = body ? clientX - (body.left + body.width / 2) : 0;
  const y = body ? clientY - (body.top + body.height / 2) : 0;
  return Math.hypot(x, y) > POINTER_SLACK_PX ? { x, y } : { x: 0, y: 0 };
}
