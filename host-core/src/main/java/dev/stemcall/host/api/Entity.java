package dev.stemcall.host.api;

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

    /** Sends to its owner. */
    Caller playerClientCall();

    CompletableFuture<@Nullable Void> moveTo(Area area);

    void destroy();
}
