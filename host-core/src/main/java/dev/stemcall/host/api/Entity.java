package dev.stemcall.host.api;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A thing in an area. */
public interface Entity extends BaseEntity, GameObject {
    @Override
    Area area();

    @Override
    @Nullable
    Player owner();

    void setOwner(@Nullable Player owner);

    /** The players who alone may see it, besides its owner. Null, as it is at first, lets every member see it. */
    @Nullable
    List<Player> visibleTo();

    void setVisibleTo(@Nullable List<Player> players);

    /** Sends to its owner. */
    Caller playerClientCall();

    CompletableFuture<@Nullable Void> moveTo(Area area);

    void destroy();

    /** Assigns these properties. Clients jump to the new values, instead of moving there smoothly. */
    void teleport(Map<String, ?> properties);
}
