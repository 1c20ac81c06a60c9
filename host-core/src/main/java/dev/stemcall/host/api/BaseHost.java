package dev.stemcall.host.api;

import dev.stemcall.contract.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What {@code Host} has on both sides. On a client, its lists hold what the client sees. */
public interface BaseHost {
    /** Where this script runs. */
    @Script.Constant
    Side side();

    /** The {@code [game]} table of the settings. */
    @Script.Constant
    Map<String, @Nullable Object> settings();

    /** The players that are at home on this node. */
    List<? extends BasePlayer> players();

    /** The areas that are at home on this node. */
    List<? extends BaseArea> areas();

    @Nullable
    BasePlayer player(long id);

    @Nullable
    BaseEntity entity(long id);

    default @Nullable BaseArea findArea(String name) {
        return findArea(Kind.AREA, name);
    }

    /** Finds the area, or gives null. */
    @Nullable
    BaseArea findArea(@Script.KindOf(Area.class) String kind, String name);

    /** Gives a pause to await. */
    CompletableFuture<@Nullable Void> sleep(@Script.Millis long millis);
}
