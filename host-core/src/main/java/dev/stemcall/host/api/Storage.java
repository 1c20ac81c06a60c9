package dev.stemcall.host.api;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values that outlive the process. A write is on disk when it completes. */
public interface Storage {
    // A value is null, Boolean, Integer or Double (JavaScript's number), Long or BigInteger (its bigint), String,
    // byte[],
    // List, PlainObject or any other Map, nested. Going in, a Float or a BigDecimal becomes a Double, a CharSequence or
    // an enum a String, and a RecordValue a PlainObject that keeps the record's name. Anything else throws.

    /** Null if the key is absent. */
    CompletableFuture<@Nullable Object> get(String key);

    CompletableFuture<@Nullable Void> put(String key, @Nullable Object value);

    CompletableFuture<@Nullable Void> delete(String key);

    default CompletableFuture<List<Entry>> list() {
        return list("");
    }

    default CompletableFuture<List<Entry>> list(String prefix) {
        return list(prefix, null);
    }

    default CompletableFuture<List<Entry>> list(String prefix, @Nullable String after) {
        return list(prefix, after, 100);
    }

    /** Up to {@code limit} entries whose keys start with {@code prefix} and come after {@code after}, in key order. */
    CompletableFuture<List<Entry>> list(String prefix, @Nullable String after, int limit);

    /**
     * Changes all of the keys or none, and gives their new values. {@code change} gets and returns one value for each key
     * (null for an absent one), runs on the script thread, and may run again. If it throws, the future fails with that.
     */
    @Script.Hidden
    CompletableFuture<List<@Nullable Object>> update(List<String> keys, UnaryOperator<List<@Nullable Object>> change);

    /** A key with its value. */
    record Entry(String key, @Nullable Object value) {}
}
