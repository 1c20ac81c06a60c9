package dev.stemcall.host.routing;

import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.realtime.ScreenTime;
import dev.stemcall.host.sync.Replica;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Failure;
import org.jspecify.annotations.Nullable;

/** A validated call or relay from a client, on its way to a handler. Its answer goes wherever the subclass sends it. */
abstract class ClientCall implements HandlerCallback, ScreenTime.Source {
    final PlayerState caller;
    final long objectId;

    /** Null unless it is a relay. */
    final @Nullable RelayAudience audience;

    final long receiver;
    private final @Nullable ScreenTime screenTime;
    Route route;

    /** What it is addressed to, or else its caller, once it has started here or been passed on. */
    @Nullable
    Replica target;

    boolean passedOn;

    ClientCall(
            PlayerState caller,
            Route route,
            long objectId,
            @Nullable RelayAudience audience,
            long receiver,
            @Nullable ScreenTime screenTime) {
        this.caller = caller;
        this.route = route;
        this.objectId = objectId;
        this.audience = audience;
        this.receiver = receiver;
        this.screenTime = screenTime;
    }

    @Override
    public PlayerState caller() {
        return caller;
    }

    @Override
    public @Nullable ScreenTime screenTime() {
        return screenTime;
    }

    /** How many nodes have passed it on. */
    int hops() {
        return 0;
    }

    /** It is turned down, and no script has run. */
    abstract void refused(Failure failure);
}
