package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.api.Storage;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Store;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What holds on every database. A second store on the same database is what another process would have. */
@Timeout(120)
abstract class StorageSuite {
    Store store;
    ScriptStorage storage;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    /** Connects to this test's database, which the first call makes. */
    abstract Store openStore();

    /** Makes the once keys this much older. */
    abstract void ageOnceKeys(Duration age) throws SQLException;

    @BeforeEach
    void open() {
        store = openStore();
        storage = node(store);
    }

    @AfterEach
    void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    ScriptStorage node(Store on) {
        return new ScriptStorage(on, closeLater(new ScriptThread()));
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    static Failure failure(CompletableFuture<?> future) {
        return (Failure) catchThrowable(future::join).getCause();
    }

    static List<Object> increment(List<Object> old) {
        return old.stream()
                .<Object>map(value -> value == null ? 1 : (Integer) value + 1)
                .toList();
    }

    List<String> keys(String prefix, String after, int limit) {
        return storage.list(prefix, after, limit).join().stream()
                .map(Storage.Entry::key)
                .toList();
    }

    @Test
    void aValueIsKeptAsItWasAtTheCall() {
        List<Object> value = new ArrayList<>(List.of(342161316540874753L, Map.of(1, "x")));
        String key = "'; DROP TABLE stemcall_values; --\0😀";
        var _ = storage.put(key, value);
        value.clear();
        assertThat(storage.get(key).join()).isEqualTo(List.of(342161316540874753L, Map.of(1, "x")));
        var _ = storage.delete(key);
        assertThat(storage.get(key).join()).isNull();
    }

    @Test
    void keysAreListedInTheOrderOfTheirUtf8() {
        List<String> sorted = List.of("A", "a", "a\0", "a%", "aB", "a_", "aa", "aé", "a\uffff", "a😀", "b");
        sorted.reversed().forEach(key -> storage.put(key, key).join());
        assertThat(keys("", null, 1000)).isEqualTo(sorted);
        assertThat(keys("a", "A", 1000)).isEqualTo(sorted.subList(1, 10));
        assertThat(keys("a", "a", 3)).isEqualTo(sorted.subList(2, 5));
        assertThat(keys("a", "b", 3)).isEmpty();
        assertThat(storage.list("a%", null, 5).join()).containsExactly(new Storage.Entry("a%", "a%"));
    }

    @Test
    void operationsTakeEffectInTheOrderMade() {
        CountDownLatch allMade = new CountDownLatch(1);
        ScriptThread thread = closeLater(new ScriptThread());
        var _ = thread.executor.submit(() -> allMade.await(1, TimeUnit.MINUTES));
        ScriptStorage node = new ScriptStorage(store, thread);
        var _ = node.put("k", 1);
        var _ = node.update(List.of("k", "j"), StorageSuite::increment);
        CompletableFuture<Object> afterUpdate = node.get("k");
        CompletableFuture<List<Storage.Entry>> listed = node.list("", null, 10);
        var _ = node.put("later", 1);
        IntStream.rangeClosed(1, 5000).forEach(i -> {
            var _ = node.put("k", i);
        });
        CompletableFuture<List<Object>> last = node.update(List.of("k"), StorageSuite::increment);
        CompletableFuture<?> idle = node.idle();
        assertThat(idle).isNotDone();
        allMade.countDown();
        assertThat(afterUpdate.join()).isEqualTo(2);
        assertThat(listed.join()).containsExactly(new Storage.Entry("j", 1), new Storage.Entry("k", 2));
        assertThat(last.join()).containsExactly(5001);
        idle.join();
    }

    @Test
    void updatesAreAtomicUnderContention() {
        List<String> accounts = List.of("a", "b", "c");
        List<CompletableFuture<List<Object>>> updates = new ArrayList<>();
        for (ScriptStorage node : List.of(storage, node(store), node(openStore()), node(openStore()))) {
            for (int i = 0; i < 60; i++) {
                updates.add(node.update(
                        List.of(accounts.get(i % 3), "count", accounts.get((i + 1) % 3)), StorageSuite::increment));
            }
        }
        assertThat(updates.stream().map(update -> update.join().get(1))).doesNotHaveDuplicates();
        assertThat(storage.list("", null, 10).join())
                .extracting(Storage.Entry::value)
                .containsExactly(160, 160, 160, 240);
    }

    @Test
    void aSlowNodeIsNotStarvedByAQuickOne() {
        ScriptStorage quick = node(openStore());
        int quickUpdates = 0;
        CompletableFuture<?> slow = storage.update(List.of("k"), old -> {
            LockSupport.parkNanos(200_000_000);
            return increment(old);
        });
        for (; !slow.isDone(); quickUpdates++) {
            quick.update(List.of("k"), StorageSuite::increment).join();
        }
        slow.join();
        assertThat(storage.get("k").join()).isEqualTo(quickUpdates + 1);
    }

    @Test
    void deletingAndRecreatingAKeyIsAConflict() {
        storage.put("k", 1).join();
        ScriptStorage other = node(openStore());
        List<Object> seen = new ArrayList<>();
        storage.update(List.of("k"), old -> {
                    seen.add(old.getFirst());
                    if (seen.size() == 1) {
                        other.delete("k").join();
                        other.put("k", 10).join();
                    }
                    return increment(old);
                })
                .join();
        assertThat(seen).containsExactly(1, 10);
        assertThat(storage.get("k").join()).isEqualTo(11);
    }

    @Test
    void aHoldOnAnAbsentKeyIsNoValueAndRunsOut() {
        store.hold(List.of("k"), 300).join();
        assertThat(keys("", null, 10)).isEmpty();
        assertThat(storage.update(List.of("k"), StorageSuite::increment).join()).containsExactly(1);
    }

    @Test
    void anUpdateThatFailsChangesNothing() {
        storage.put("a", 1).join();
        Refusal refusal = new Refusal("too poor");
        assertThat(failure(storage.update(List.of("a"), _ -> {
                    throw refusal;
                })))
                .isSameAs(refusal);
        assertThatThrownBy(storage.update(List.of("a", "b"), _ -> List.of(2, Double.NaN))::join)
                .hasCauseInstanceOf(BadValue.class);
        assertThatThrownBy(storage.update(List.of("a", "b"), _ -> List.of(2))::join)
                .hasMessageContaining("one value for each");
        assertThat(storage.update(List.of("a", "b"), old -> old.reversed()).join())
                .containsExactly(null, 1);
        assertThat(keys("", null, 10)).containsExactly("b");
    }

    @Test
    void aHandlerThatIsGivenUpLetsGoOfItsKeys() {
        ScriptThread thread = closeLater(new ScriptThread());
        CountDownLatch late = new CountDownLatch(1);
        var _ = thread.executor.submit(() -> late.await(1, TimeUnit.MINUTES));
        ScriptStorage node = new ScriptStorage(store, thread, Duration.ofMillis(100));
        CompletableFuture<?> givenUp = node.update(List.of("k"), StorageSuite::increment);
        node.put("k", 7).join();
        assertThat(failure(givenUp).code()).isEqualTo(Code.UNAVAILABLE);
        late.countDown();
        thread.executor.close();
        assertThat(node.get("k").join()).isEqualTo(7);
    }

    @Test
    void limitsHold() {
        String longest = "é".repeat(StorageLimits.MAX_KEY_BYTES / 2);
        storage.put(longest, new byte[1000]).join();
        List<String> most = IntStream.range(0, StorageLimits.MAX_UPDATE_KEYS)
                .mapToObj(i -> "k" + i)
                .toList();
        assertThat(storage.update(most, StorageSuite::increment).join()).hasSameSizeAs(most);
        for (Supplier<CompletableFuture<?>> misuse : List.<Supplier<CompletableFuture<?>>>of(
                () -> storage.get(longest + "x"),
                () -> storage.get(""),
                () -> storage.put("\ud83d", 1),
                () -> storage.list("", null, 0),
                () -> storage.list("", null, StorageLimits.MAX_LIST_ENTRIES + 1),
                () -> storage.update(List.of("a", "a"), old -> old),
                () -> storage.update(
                        Stream.concat(most.stream(), Stream.of("x")).toList(), old -> old))) {
            assertThatThrownBy(() -> misuse.get().join()).isInstanceOf(IllegalArgumentException.class);
        }
        assertThat(store.list("é", "", 10, 1006).join()).hasSize(1);
        assertThat(failure(store.list("é", "", 10, 1005)).code()).isEqualTo(Code.TOO_LARGE);
    }

    @Test
    void closingFlushes() {
        List<CompletableFuture<Void>> puts =
                IntStream.range(0, 1000).mapToObj(i -> storage.put("k" + i, i)).toList();
        store.close();
        assertThat(puts).allSatisfy(put -> assertThat(put).isCompleted());
        assertThat(failure(storage.get("k")).code()).isEqualTo(Code.UNAVAILABLE);
        assertThat(node(openStore()).list("k", null, 1000).join()).hasSize(1000);
    }

    @Nested
    class SavedStateTest extends SavedStateSuite {
        SavedStateTest() {
            super(StorageSuite.this);
        }
    }

    @Nested
    class LeaderboardsTest extends LeaderboardsSuite {
        LeaderboardsTest() {
            super(StorageSuite.this);
        }
    }
}
