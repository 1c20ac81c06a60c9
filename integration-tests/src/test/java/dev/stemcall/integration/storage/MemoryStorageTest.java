package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.storage.memory.MemoryDatabase;
import dev.stemcall.host.storage.memory.MemoryStore;
import dev.stemcall.wire.Code;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryStorageTest extends StorageSuite {
    private final AtomicLong skippedMillis = new AtomicLong();
    private final MemoryDatabase database =
            new MemoryDatabase(() -> System.nanoTime() / 1_000_000 + skippedMillis.get());

    @Override
    Store openStore() {
        return closeLater(database.open());
    }

    @Override
    void ageOnceKeys(Duration age) {
        skippedMillis.addAndGet(age.toMillis());
    }

    private static List<Write> gift() {
        return List.of(new Write.EnqueueCall("ann", null, new byte[1]));
    }

    @ParameterizedTest
    @CsvSource({"UNREACHABLE, UNAVAILABLE, 0", "REQUEST_LOST, TIMEOUT, 0", "ANSWER_LOST, TIMEOUT, 1"})
    void aCommitThatMetAFaultIsAppliedOnceWhenRetried(MemoryStore.Fault fault, Code code, long applied) {
        MemoryStore faulty = database.open();
        faulty.injectFaults(() -> fault);
        assertThat(failure(faulty.saved().commit("node", 1, gift())).code()).isEqualTo(code);
        assertThat(faulty.problem()).isNotNull();
        assertThat(store.saved().countCalls("ann").join()).isEqualTo(applied);
        faulty.injectFaults(() -> MemoryStore.Fault.NONE);
        faulty.saved().commit("node", 1, gift()).join();
        assertThat(faulty.problem()).isNull();
        assertThat(store.saved().countCalls("ann").join()).isOne();
    }

    @Test
    void aCrashLosesWhatHasNotRunAndFreesTheLock() {
        Queue<Runnable> tasks = new ArrayDeque<>();
        MemoryStore dying = database.open(tasks::add);
        dying.lock(null, Duration.ZERO, _ -> {});
        assertThatThrownBy(() -> store.lock(null, Duration.ZERO, _ -> {})).hasMessageContaining("in use");
        var _ = dying.saved().commit("node", 1, gift());
        var _ = dying.saved().commit("node", 2, gift());
        tasks.remove().run();
        dying.crash();
        tasks.remove().run();
        store.lock(null, Duration.ZERO, _ -> {});
        assertThat(store.saved().countCalls("ann").join()).isOne();
    }
}
