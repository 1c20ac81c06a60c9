package dev.stemcall.host.api;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Someone who has logged in. */
public interface Player extends BasePlayer, GameObject {
    @Override
    List<Area> areas();

    /** The player, and those who share a Visible area with it. */
    Audience nearby();

    default void kick() {
        kick("");
    }

    /** Closes its connection with Refused, and drops its calls that have not started. */
    void kick(String reason);

    /**
     * Verifies a token as a login would. From then on its identity means this player's account, and a guest's own token no
     * longer logs in. Fails with Refused if the identity has logged in before, or is banned.
     */
    CompletableFuture<@Nullable Void> link(String token);

    /** Assigns these properties. Clients jump to the new values, instead of moving there smoothly. */
    void teleport(Map<String, ?> properties);
}
