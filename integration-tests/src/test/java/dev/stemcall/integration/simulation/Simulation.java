package dev.stemcall.integration.simulation;

import dev.stemcall.host.execution.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The time, the random numbers and the events of one simulated run. Everything happens on the caller's thread, and follows from
 * the seed alone.
 */
final class Simulation implements Clock {
    static final long MILLI = 1_000_000;
    private static final long EPOCH_MILLIS = 1_800_000_000_000L;

    private record Event(long nanos, long order, Runnable task) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return nanos != other.nanos ? Long.compare(nanos, other.nanos) : Long.compare(order, other.order);
        }
    }

    final SplittableRandom random;
    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private final @Nullable List<String> trace;
    private long nowNanos;
    private long lastOrder;
    private long fingerprint;
    private @Nullable AssertionError failure;

    /** What happens is described in {@code trace}, unless that is null. */
    Simulation(long seed, @Nullable List<String> trace) {
        this.random = new SplittableRandom(seed);
        this.trace = trace;
    }

    @Override
    public long nanos() {
        return nowNanos;
    }

    @Override
    public long epochMillis() {
        return EPOCH_MILLIS + nowNanos / MILLI;
    }

    @Override
    public void pause(long millis) {
        throw fail("something blocked the only thread");
    }

    void at(long nanos, Runnable task) {
        events.add(new Event(Math.max(nanos, nowNanos), ++lastOrder, task));
    }

    /** Runs a task at a random moment, at most so far from now. */
    void within(long millis, Runnable task) {
        at(nowNanos + random.nextLong(millis * MILLI), task);
    }

    /** Runs a task again and again for a time, with random gaps of this average length. */
    void repeat(long gapMillis, long forMillis, Runnable task) {
        long end = nowNanos + forMillis * MILLI;
        for (long at = nowNanos; (at += (long) (random.nextExponential() * gapMillis * MILLI)) < end; ) {
            at(at, task);
        }
    }

    void run(long millis) {
        long end = nowNanos + millis * MILLI;
        while (failure == null && !events.isEmpty() && events.element().nanos() <= end) {
            Event event = events.remove();
            nowNanos = event.nanos();
            event.task().run();
        }
        if (failure != null) {
            throw failure;
        }
        nowNanos = end;
    }

    /** Runs until {@code problem} gives null, and fails with its text if that takes a simulated minute. */
    void runUntilSolved(Supplier<@Nullable String> problem) {
        long end = nowNanos + 60_000 * MILLI;
        for (long millis = 20; problem.get() != null; millis = Math.min(2 * millis, 1000)) {
            check(nowNanos < end, () -> "after a quiet minute, " + problem.get());
            run(millis);
        }
    }

    void check(boolean condition, Supplier<String> problem) {
        if (!condition) {
            throw fail(problem.get());
        }
    }

    /** Ends the run after this event, even if the host catches the error. */
    AssertionError fail(String problem) {
        trace(() -> "FAILED: " + problem);
        failure = failure == null ? new AssertionError(problem) : failure;
        return failure;
    }

    void trace(Supplier<String> line) {
        if (trace != null) {
            trace.add("%9.3f %s".formatted((double) nowNanos / MILLI, line.get()));
        }
    }

    /** Adds bytes that cross a network to the fingerprint. */
    void witness(byte[] bytes) {
        fingerprint = (fingerprint * 31 + nowNanos) * 31 + Arrays.hashCode(bytes);
    }

    /** Equal for two runs that sent the same bytes at the same times. */
    long fingerprint() {
        return fingerprint;
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Does nothing if there is no choice. */
    <T> void withAny(List<T> choices, Consumer<T> action) {
        if (!choices.isEmpty()) {
            action.accept(pick(choices));
        }
    }

    /** A network's delay in nanoseconds: mostly under {@code usualMillis}, and now and then twenty times that. */
    long latency(long usualMillis) {
        return random.nextLong(usualMillis * MILLI * (chance(3) ? 20 : 1));
    }
}
