package dev.stemcall.host.node;

import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.fetch.Fetcher;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import org.jspecify.annotations.Nullable;

/** What the nodes of one process share. A node that is alone has no network. */
public record Services(
        Settings settings,
        RunMode mode,
        Authenticator authenticator,
        Store store,
        Fetcher fetcher,
        @Nullable ClusterServices network)
        implements AutoCloseable {
    /** Opens no socket and no database yet. */
    public static Services of(Settings settings, RunMode mode, Authenticator authenticator) {
        return new Services(settings, mode, authenticator, Stores.open(settings), new Fetcher(settings), null);
    }

    /** With the bus and the leases that the settings ask for. */
    public Services connected() {
        return new Services(settings, mode, authenticator, store, fetcher, ClusterServices.open(settings, store));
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
