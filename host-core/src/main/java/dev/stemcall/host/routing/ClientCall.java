package dev.stemcall.host.routing;

import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Failure;
import org.jspecify.annotations.Nullable;

/** A validated call or relay from a client, on its way to a handler. Its answer goes wherever the subclass sends it. */
abstract class ClientCall implements HandlerCallback {
    final PlayerState caller;
    final long objectId;

    /** Null unless it is a relay. */
    final @Nullable RelayAudience audience;

    final long receiver;
    Route route;

    ClientCall(PlayerState caller, Route route, long objectId, @Nullable RelayAudience audience, long receiver) {
        this.caller = caller;
        this.route = route;
        this.objectId = objectId;
        this.audience = audience;
        this.receiver = receiver;
    }

    /** How many nodes have passed it on. */
    int hops() {
        return 0;
    }

    /** It is turned down, and no script has run. */
    abstract void refused(Failure failure);
}
