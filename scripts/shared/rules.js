// The rules that the server and the page both run. The page imports this file from /shared/.

/** @typedef {{ x: number, y: number }} Point */

/** An arena reaches this far from its centre. */
export const EDGE = { x: 45, y: 32 };
export const THROW_RANGE = 15;

/** How far one input moves an avatar. There are 30 in a second. */
export const STEP = 0.3;

/** The space that a tree and an avatar need between their centres. */
const TREE_SPACE = 2;

/** They stand in a spiral around the clearing where players start. */
export const TREES = Array.from({ length: 70 }, (_, i) => polar(i * 2.4, 13 + 4.6 * Math.sqrt(i) + (i % 3))).filter(
  ({ x, y }) => Math.abs(x) < EDGE.x - 3 && Math.abs(y) < EDGE.y - 3,
);

/**
 * @param {number} angle
 * @param {number} length
 */
export function polar(angle, length) {
  return { x: Math.cos(angle) * length, y: Math.sin(angle) * length };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The point at this distance from `from`, in the direction of `to`.
 * @param {Point} from
 * @param {Point} to
 * @param {number} length
 */
function along(from, to, length) {
  const scale = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * scale, y: from.y + (to.y - from.y) * scale };
}

/**
 * Where a snowball comes down.
 * @param {Point} from
 * @param {Point} aim
 */
export const landing = (from, aim) => along(from, aim, Math.min(THROW_RANGE, distance(from, aim)));

/**
 * One step. A client may send any heading, so a long one is shortened.
 * @param {{ Position: Point, Haste: number }} avatar
 * @param {Point} heading
 */
export function move(avatar, heading) {
  const step = (avatar.Haste > 0 ? 2 * STEP : STEP) / Math.max(1, Math.hypot(heading.x, heading.y));
  const { x, y } = avatar.Position;
  const next = {
    x: Math.max(-EDGE.x, Math.min(EDGE.x, x + heading.x * step)),
    y: Math.max(-EDGE.y, Math.min(EDGE.y, y + heading.y * step)),
  };
  const tree = TREES.find((each) => distance(each, next) < TREE_SPACE);
  avatar.Position = tree ? along(tree, next, TREE_SPACE) : next;
  if (avatar.Haste > 0) avatar.Haste--;
}
