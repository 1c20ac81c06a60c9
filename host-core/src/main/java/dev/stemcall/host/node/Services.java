package dev.stemcall.host.node;

import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.fetch.Fetcher;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of one process share. A node that is alone has no network.
 *
 * @param random for secrets, so it must be secure outside of tests; any thread may use it
 */
public record Services(
        Settings settings,
        RunMode mode,
        Authenticator authenticator,
        Store store,
        Fetcher fetcher,
        @Nullable ClusterServices network,
        Clock clock,
        RandomGenerator random)
        implements AutoCloseable {
    /** Opens no socket and no database yet. */
    public static Services of(Settings settings, RunMode mode, Authenticator authenticator) {
        return of(settings, mode, authenticator, new Fetcher(settings));
    }

    public static Services of(Settings settings, RunMode mode, Authenticator authenticator, Fetcher fetcher) {
        return new Services(
                settings, mode, authenticator, Stores.open(settings), fetcher, null, Clock.SYSTEM, new SecureRandom());
    }

    public Services withClock(Clock other) {
        return new Services(settings, mode, authenticator, store, fetcher, network, other, random);
    }

    /** With the bus and the leases that the settings ask for. */
    public Services connected() {
        return new Services(
                settings, mode, authenticator, store, fetcher, ClusterServices.open(settings, store), clock, random);
    }

    /** Finishes the writes that were made. */
    @Override
    public void close() {
        fetcher.close();
        if (network != null) {
            network.close();
        }
        store.close();
    }
}
