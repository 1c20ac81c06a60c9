package dev.stemcall.host.api;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A group of players and entities. */
public interface Area extends BaseArea, GameObject {
    @Override
    List<Player> players();

    @Override
    List<Entity> entities();

    /** Whether matchmaking passes over it. {@code add} still works. Any node may read it, and its home may assign it. */
    boolean locked();

    void setLocked(boolean locked);

    /** The texts that matchmaking compares, such as a mode. Any node may read them, and its home may assign a new map. */
    Map<String, String> labels();

    void setLabels(Map<String, String> labels);

    default CompletableFuture<@Nullable Void> add(Player player) {
        return add(List.of(player));
    }

    /** Adds all of the players, or fails with Refused and adds none. */
    CompletableFuture<@Nullable Void> add(List<Player> players);

    CompletableFuture<@Nullable Void> add(Player player, AddOptions options);

    CompletableFuture<@Nullable Void> remove(Player player);

    default Entity spawn(@Script.KindOf(Entity.class) String kind) {
        return spawn(kind, Map.of(), null);
    }

    default Entity spawn(@Script.KindOf(Entity.class) String kind, Map<String, ?> properties) {
        return spawn(kind, properties, null);
    }

    /** Makes an entity in this area. */
    Entity spawn(@Script.KindOf(Entity.class) String kind, Map<String, ?> properties, @Nullable Player owner);

    /** The entities and players with a {@code Location} that are within the radius of the point, nearest first. */
    List<GameObject> near(Point point, double radius);

    /** Those of one kind, which must have a {@code Location}. */
    List<GameObject> near(Point point, double radius, @Script.KindOf(GameObject.class) String kind);

    /** In the handler of a call from this player: the area as its screen showed it when it sent the call. */
    SeenArea asSeenBy(Player player);

    /** Its players leave it, and its entities are destroyed. */
    void destroy();

    /** Destroys it, and deletes what is saved of it and of its entities. */
    void erase();
}
