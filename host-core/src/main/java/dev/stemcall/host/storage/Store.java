package dev.stemcall.host.storage;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bytes by key, in a database. Any thread may call, and none waits for I/O. Operations take effect in the order made.
 *
 * <p>Futures complete on the store's own thread, which must not be kept waiting. They fail with a {@code Failure}:
 * Unavailable if nothing was changed, Timeout if that is unknown. The next operation tries the database again.
 */
public interface Store extends AutoCloseable {
    /** The version of a key that has no row. */
    long ABSENT = 0;

    /** In a change: whatever the version is. */
    long ANY = -1;

    /** One row for each key, all as of one moment. */
    CompletableFuture<List<Row>> read(List<String> keys);

    /**
     * Reads as {@link #read} does. If none of the keys is held, they also get new versions, which the result has, and
     * others see them as held until they are written or the time is up. A hold only asks others to wait; versions alone
     * keep a write correct.
     */
    CompletableFuture<List<Row>> hold(List<String> keys, long millis);

    /** Makes all changes and gives true once they are on disk, or makes none and gives false if a version differs. */
    CompletableFuture<Boolean> write(List<Change> changes);

    /**
     * The first rows with a value whose keys start with {@code prefix} and follow {@code after}, ordered by their UTF-8.
     * Fails with TooLarge if the values add up to more than {@code maxBytes}.
     */
    CompletableFuture<List<Row>> list(String prefix, String after, int limit, long maxBytes);

    /** The saved properties, durable calls, scores and accounts. Their writes are fenced as this store's are. */
    SavedState saved();

    /**
     * Takes the database for this host until the store is closed or the process ends. It blocks for up to {@code wait}
     * while another host has it, and then throws a {@code Failure} that names that host. If the database can't be reached,
     * it returns, and no operation succeeds until the lock has been taken.
     *
     * @param cluster the cluster whose processes share the lock, or null for a lone host
     * @param onLost is called once, with the reason, if another host takes the database. No operation succeeds after that.
     */
    void lock(@Nullable String cluster, Duration wait, Consumer<String> onLost);

    /** Why the database can't be written now, or null if nothing is known to be wrong. */
    @Nullable
    String problem();

    /** Whether other machines can use the same database. If not, the leases are this process's alone. */
    boolean shared();

    Leases leases(String cluster);

    /**
     * This store as one node of {@link #leases} uses it: a write or a hold commits only while the node's lease lasts,
     * and fails with Unavailable otherwise. A store that isn't {@link #shared} has nobody to keep out, and gives itself.
     * Closing either closes both.
     */
    Store fenced(String cluster, long node);

    /** Finishes the operations that were made; later ones fail. */
    @Override
    void close();

    /** A key as it is stored. Every write gives it a version that it has not had before, even after a deletion. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Row(String key, byte @Nullable [] value, long version, boolean held) {}

    /** A new value, or null to delete, for a key that must still have the version. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Change(String key, byte @Nullable [] value, long version) {}
}
