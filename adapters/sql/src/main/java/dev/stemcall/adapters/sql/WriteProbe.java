package dev.stemcall.adapters.sql;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/**
 * Tries a write at intervals, so that readiness is correct, and recovers, even on a host without players. It
 * also keeps the session that holds the host lock alive. It runs on the writing worker's thread.
 */
final class WriteProbe implements Runnable {
    static final Duration INTERVAL = Duration.ofSeconds(2);

    private static final List<String> LOCK = List.of("probe");
    private static final int MIN_FILLER_BYTES = 64 << 10;
    private static final int MAX_FILLER_BYTES = 8 << 20;

    private final Dialect dialect;
    private final Worker writer;
    private CompletableFuture<?> running = CompletableFuture.completedFuture(null);

    WriteProbe(Dialect dialect, Worker writer) {
        this.dialect = dialect;
        this.writer = writer;
    }

    @Override
    public void run() {
        Database.Problem problem = writer.problem();
        if (!running.isDone()) {
            return;
        } else if (problem != null) {
            running = fill(Math.clamp(problem.bytes(), MIN_FILLER_BYTES, MAX_FILLER_BYTES))
                    .thenCompose(_ -> clear());
        } else if (dialect.exists()) {
            running = clear();
        }
    }

    /** A nearly full disk still takes a small write, so this is as large as the one that failed, and can't be compressed. */
    private CompletableFuture<Integer> fill(int bytes) {
        byte[] filler = new byte[bytes];
        new Random(0).nextBytes(filler);
        return writer.submit(new Job<>(
                LOCK, null, bytes, sql -> sql.execute("INSERT INTO stemcall_probe VALUES (?)", (Object) filler)));
    }

    /** With nothing to delete, this needs the right to write, but doesn't touch the disk. */
    private CompletableFuture<Integer> clear() {
        return writer.submit(
                new Job<>(LOCK, null, 0, sql -> sql.execute("DELETE FROM stemcall_probe WHERE length(filler) > 0")));
    }
}
