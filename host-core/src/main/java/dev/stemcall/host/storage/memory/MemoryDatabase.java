package dev.stemcall.host.storage.memory;

import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.MemoryLeases;
import dev.stemcall.host.storage.Write;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/**
 * The data that {@link MemoryStore}s share. It outlives them, as a database outlives its hosts. The same operations in
 * the same order give the same results. Any thread, under this object's lock.
 */
public final class MemoryDatabase {
    final LongSupplier clockMillis;
    final NavigableMap<String, MemoryStore.Value> values = Names.newMap();
    final NavigableMap<String, NavigableMap<Long, NavigableMap<String, byte[]>>> owners = Names.newMap();
    final Map<String, Long> sequences = new HashMap<>();
    final CallQueues calls = new CallQueues();
    final Map<Leaderboards.Board, Ranking> rankings = new LinkedHashMap<>();
    final Set<Write.EndPeriod> endedPeriods = new LinkedHashSet<>();
    final NavigableMap<String, String> accountsByIdentity = Names.newMap();
    final Set<String> retiredGuests = new HashSet<>();
    final NavigableMap<String, Accounts.Ban> bans = Names.newMap();

    /** The connections that hold the host lock, each with its cluster, or with nothing for a lone host. */
    final Map<MemoryConnection, Optional<String>> lockHolders = new HashMap<>();

    long lastVersion;
    long lastId;
    private final Map<String, MemoryLeases> leases = new HashMap<>();

    /** The clock judges leases, holds and the age of once keys. */
    public MemoryDatabase(LongSupplier clockMillis) {
        this.clockMillis = clockMillis;
    }

    /** A store whose operations are finished when their methods return. */
    public MemoryStore open() {
        return open(Runnable::run);
    }

    /** A store that runs each operation, except those on leases, as a task. The executor must keep their order. */
    public MemoryStore open(Executor executor) {
        return new MemoryStore(new MemoryConnection(this, executor), () -> true);
    }

    synchronized MemoryLeases leases(String cluster) {
        return leases.computeIfAbsent(cluster, _ -> new MemoryLeases(clockMillis));
    }

    String accountOf(String identity) {
        return accountsByIdentity.getOrDefault(identity, identity);
    }
}
