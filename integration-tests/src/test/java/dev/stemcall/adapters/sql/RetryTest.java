package dev.stemcall.adapters.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.storage.Store;
import dev.stemcall.integration.kit.Wait;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryTest {
    private static CompletableFuture<Boolean> put(Store store) {
        return store.write(List.of(new Store.Change("key", new byte[1], Store.ANY)));
    }

    /** The retry is queued by the worker's own thread, while it reports the failure. */
    @RepeatedTest(5)
    void aRetryIsNotFailedByTheAttemptBeforeIt(@TempDir Path directory) throws IOException {
        File obstacle = Files.createFile(directory.resolve("data")).toFile();
        try (Store store = new SqlStore(new Sqlite("sqlite:data/game.db", directory))) {
            CompletableFuture<Boolean> retried = put(store).exceptionallyCompose(_ -> {
                assertThat(obstacle.delete()).isTrue();
                return put(store);
            });
            assertThat(retried.join()).isTrue();
        }
        assertThat(directory.resolve("data/game.db")).isRegularFile();
    }

    @Test
    void anErrorOnTheWorkersThreadStrandsNoJob(@TempDir Path directory) {
        try (Worker worker = new Worker("test", new Database(new Sqlite("sqlite:game.db", directory), _ -> {}))) {
            CompletableFuture<Boolean> bothQueued = new CompletableFuture<>();
            CompletableFuture<Boolean> broken = worker.read(_ -> {
                bothQueued.join();
                throw new StackOverflowError();
            });
            CompletableFuture<Boolean> next = worker.read(_ -> true);
            bothQueued.complete(true);
            assertThat(Wait.of(next)).isTrue();
            assertThat(broken).isCompletedExceptionally();
        }
    }
}
