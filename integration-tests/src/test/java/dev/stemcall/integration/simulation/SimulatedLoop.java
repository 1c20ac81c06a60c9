package dev.stemcall.integration.simulation;

import io.netty.util.concurrent.AbstractScheduledEventExecutor;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Ticker;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;

/** A node's event loop. As in Netty's, a turn reads the sockets, and then runs the timers that are due and all tasks. */
final class SimulatedLoop extends AbstractScheduledEventExecutor {
    /** A turn starts up to this late, so that it may find several events. */
    private static final long WAKE_UP_NANOS = 300_000;

    private final Simulation simulation;
    private final ArrayDeque<Runnable> inputs = new ArrayDeque<>();
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private final Ticker ticker = new Ticker() {
        @Override
        public long initialNanoTime() {
            return 0;
        }

        @Override
        public long nanoTime() {
            return simulation.nanos();
        }

        @Override
        public void sleep(long delay, TimeUnit unit) {
            simulation.pause(unit.toMillis(delay));
        }
    };

    private long wakeNanos = Long.MAX_VALUE;
    private long pausedUntilNanos;
    private boolean running;
    private boolean dead;
    private int turnsToInterruption;
    private Runnable interruption = () -> {};

    SimulatedLoop(Simulation simulation) {
        this.simulation = simulation;
    }

    /** An event of a socket. */
    void input(Runnable event) {
        inputs.add(event);
        wake(simulation.nanos());
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        wake(simulation.nanos());
    }

    void pause(long millis) {
        pausedUntilNanos = Math.max(pausedUntilNanos, simulation.nanos() + millis * Simulation.MILLI);
    }

    /** Runs a fault straight after so many more turns. Turns are frequent when the node is in the middle of something. */
    void afterTurns(int turns, Runnable fault) {
        turnsToInterruption = turns;
        interruption = fault;
    }

    private void wake(long nanos) {
        if (!running && !dead && nanos < wakeNanos - WAKE_UP_NANOS) {
            long at = Math.max(nanos, simulation.nanos()) + 1 + simulation.random.nextLong(WAKE_UP_NANOS);
            wakeNanos = at;
            simulation.at(at, () -> {
                if (wakeNanos == at && !dead) {
                    wakeNanos = Long.MAX_VALUE;
                    turn();
                }
            });
        }
    }

    private void turn() {
        if (simulation.nanos() < pausedUntilNanos) {
            wake(pausedUntilNanos);
            return;
        }
        running = true;
        runAll(inputs);
        fetchFromScheduledTaskQueue(tasks);
        runAll(tasks);
        running = false;
        if (!inputs.isEmpty() || nextScheduledTaskDeadlineNanos() >= 0) {
            wake(inputs.isEmpty() ? nextScheduledTaskDeadlineNanos() : simulation.nanos());
        }
        if (--turnsToInterruption == 0) {
            interruption.run();
        }
    }

    private void runAll(ArrayDeque<Runnable> queue) {
        for (int count = 0; !queue.isEmpty() && !dead; count++) {
            simulation.check(count < 100_000, () -> "a turn never ends");
            queue.remove().run();
        }
    }

    @Override
    public Ticker ticker() {
        return ticker;
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return running;
    }

    /** Nothing more runs. */
    void kill() {
        dead = true;
    }

    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        kill();
        return terminationFuture();
    }

    @Override
    @Deprecated
    public void shutdown() {
        kill();
    }

    @Override
    public Future<?> terminationFuture() {
        return dead ? newSucceededFuture(null) : newPromise();
    }

    @Override
    public boolean isShuttingDown() {
        return dead;
    }

    @Override
    public boolean isShutdown() {
        return dead;
    }

    @Override
    public boolean isTerminated() {
        return dead;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return dead;
    }
}
