// Penguins are avatars without an owner. They give a lone player something to throw at.
///@ Property Avatar float32 Course
///@ Timer Waddle 50ms On Arena
import { namespace } from "stemcall";
import { outerSpot } from "./lib/spots.js";
import { move, polar } from "./shared/rules.js";

export default namespace("Penguins", {
  on: {
    areaCreated(area) {
      for (let i = 0; i < 6; i++) area.spawn("Avatar", { Position: outerSpot(), Course: i });
    },
  },
  timers: {
    Waddle(arena) {
      for (const penguin of arena.entities) {
        if (penguin.kind !== "Avatar" || penguin.owner) continue;
        const { x, y } = penguin.Position;
        // It turns away from the clearing, and otherwise wanders.
        penguin.Course = Math.hypot(x, y) < 12 ? Math.atan2(y, x) : penguin.Course + (Math.random() - 0.45) * 0.3;
        move(penguin, polar(penguin.Course, 0.6));
      }
    },
  },
});
