// Random places in an arena. A module without tags or handlers needs no namespace.
import { EDGE, TREES, distance, polar } from "../shared/rules.js";

/** In the clearing at the centre. */
export const startingSpot = () => polar(Math.random() * 2 * Math.PI, 2 + Math.random() * 4);

/** Outside the clearing, and not under a tree. */
export function outerSpot() {
  for (;;) {
    const spot = { x: (Math.random() * 2 - 1) * EDGE.x, y: (Math.random() * 2 - 1) * EDGE.y };
    if (Math.hypot(spot.x, spot.y) > 12 && TREES.every((tree) => distance(tree, spot) > 3)) return spot;
  }
}
