package dev.stemcall.adapters.sql;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A queue of jobs, and the thread that runs them in order. Jobs that wait together share one commit. */
final class Worker implements AutoCloseable {
    private static final int MAX_BATCH_JOBS = 256;
    private static final long MAX_BATCH_BYTES = 8 << 20;

    private final Database database;
    private final ScheduledExecutorService thread;

    /** Any thread, under its own lock. */
    private final Queue<Job<?>> jobs = new ArrayDeque<>();

    Worker(String name, Database database) {
        this.database = database;
        thread = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name(name).daemon().factory());
    }

    <T> CompletableFuture<T> read(Job.Work<T> work) {
        return submit(new Job<>(List.of(), null, 0, work));
    }

    /** Takes the step once the jobs that are queued now have succeeded or failed, and before {@link #close} returns. */
    <T> CompletableFuture<T> afterQueued(Supplier<CompletableFuture<T>> step) {
        Job<Boolean> marker = new Job<>(List.of(), null, 0, _ -> true);
        CompletableFuture<T> taken = marker.result.exceptionally(_ -> false).thenCompose(_ -> step.get());
        var _ = submit(marker);
        return taken;
    }

    /** Runs a task on this worker's thread, between batches, until it is closed. */
    void every(Duration interval, Runnable task) {
        var _ = thread.scheduleWithFixedDelay(task, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    Database.@Nullable Problem problem() {
        return database.problem();
    }

    <T> CompletableFuture<T> submit(Job<T> job) {
        synchronized (jobs) {
            if (!thread.isShutdown()) {
                if (jobs.isEmpty()) {
                    thread.execute(this::drain);
                }
                jobs.add(job);
                return job.result;
            }
        }
        job.result.completeExceptionally(new Failure(Code.UNAVAILABLE, "storage is closed"));
        return job.result;
    }

    private void drain() {
        for (List<Job<?>> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
            batch.forEach(job -> job.prerequisite.join());
            Failure unreachable = database.run(batch);
            if (unreachable != null) {
                // Those who wait fail too, or each batch in turn would wait out the time that connecting takes to fail.
                // They are taken before anyone is told, so that a retry gets an attempt of its own.
                synchronized (jobs) {
                    batch.addAll(jobs);
                    jobs.clear();
                }
                batch.forEach(job -> job.result.completeExceptionally(unreachable));
            }
        }
    }

    private List<Job<?>> nextBatch() {
        List<Job<?>> batch = new ArrayList<>();
        synchronized (jobs) {
            for (long bytes = 0; !jobs.isEmpty() && batch.size() < MAX_BATCH_JOBS && bytes < MAX_BATCH_BYTES; ) {
                batch.add(jobs.remove());
                bytes += batch.getLast().bytes;
                if (!batch.getFirst().writes()) {
                    // It has no commit to wait for, and a retry must not repeat it along with a later job.
                    break;
                }
            }
        }
        return batch;
    }

    @Override
    public void close() {
        database.startClosing();
        synchronized (jobs) {
            thread.shutdown();
        }
        thread.close();
        database.disconnect();
    }
}
