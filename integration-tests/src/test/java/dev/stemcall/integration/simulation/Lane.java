package dev.stemcall.integration.simulation;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;

/** Runs tasks in order, each after a random delay, as one direction of a connection delivers its messages. */
final class Lane implements Executor {
    private record Item(long dueNanos, Runnable task) {}

    private final Simulation simulation;
    private final long usualMillis;
    private final ArrayDeque<Item> items = new ArrayDeque<>();
    private long stalledUntilNanos;
    private boolean scheduled;

    Lane(Simulation simulation, long usualMillis) {
        this.simulation = simulation;
        this.usualMillis = usualMillis;
    }

    @Override
    public void execute(Runnable task) {
        items.add(new Item(simulation.nanos() + simulation.latency(usualMillis), task));
        schedule();
    }

    void stall(long millis) {
        stalledUntilNanos = Math.max(stalledUntilNanos, simulation.nanos() + millis * Simulation.MILLI);
    }

    /** Drops what is on its way. */
    void clear() {
        items.clear();
    }

    private long nextNanos() {
        return Math.max(items.element().dueNanos(), stalledUntilNanos);
    }

    private void schedule() {
        if (!scheduled && !items.isEmpty()) {
            scheduled = true;
            simulation.at(nextNanos(), this::deliver);
        }
    }

    private void deliver() {
        while (!items.isEmpty() && nextNanos() <= simulation.nanos()) {
            items.remove().task().run();
        }
        scheduled = false;
        schedule();
    }
}
