package dev.stemcall.host.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An area as a player's screen showed it when the player sent the running call. What the player couldn't see, or what has
 * been teleported since, is absent. The player's own objects are as they are now.
 */
public interface SeenArea {
    /** The entities and players that were within the radius of the point, nearest first. */
    List<GameObject> near(Point point, double radius);

    /** Those of one kind, which must have a {@code Location}. */
    List<GameObject> near(Point point, double radius, @Script.KindOf(GameObject.class) String kind);

    /** The object's {@code History} properties as they were shown, or null if it is absent. */
    @Nullable
    Map<String, Object> get(GameObject object);
}
