package dev.stemcall.host.console;

import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Store;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The page's requests about {@code Host.storage}, which it only reads. Any thread but a node's. */
final class StorageApi {
    private static final int PAGE_SIZE = 50;
    private static final int MAX_LISTED_BYTES = 2048;

    /** @param value null if it is too large for a list */
    record Row(String key, int bytes, @Nullable Value value) {}

    private final Store store;
    private final long waitMillis;

    StorageApi(Store store, long waitMillis) {
        this.store = store;
        this.waitMillis = waitMillis;
    }

    Map<String, Endpoint> endpoints() {
        return Map.of("storage", this::list, "stored-value", this::read);
    }

    private Object list(ApiRequest request) {
        for (int size = PAGE_SIZE; ; size /= 4) {
            try {
                return page(request, size);
            } catch (Failure failure) {
                // Large values get a shorter page. Four of the largest always fit.
                if (failure.code() != Code.TOO_LARGE || size < 4) {
                    throw failure;
                }
            }
        }
    }

    private Object page(ApiRequest request, int size) {
        List<Store.Row> found = ClusterQueries.await(
                store.list(request.name("search"), request.name("after"), size + 1, StorageLimits.MAX_LIST_BYTES),
                waitMillis);
        return Page.of(found.stream().map(StorageApi::listed).toList(), size, Row::key);
    }

    private static Row listed(Store.Row row) {
        Value value = Value.ofStored(row.value());
        int bytes = value.stored().length;
        return new Row(row.key(), bytes, bytes > MAX_LISTED_BYTES ? null : value);
    }

    private Object read(ApiRequest request) {
        Store.Row row = ClusterQueries.await(store.read(List.of(request.name("key"))), waitMillis)
                .getFirst();
        return Map.of("value", Value.ofStored(row.value()));
    }
}
