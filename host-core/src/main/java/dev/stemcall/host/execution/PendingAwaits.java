package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.wire.Failure;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The pending awaits and futures of one run of a handler. The futures keep its scripts loaded. Belongs to the script thread. */
final class PendingAwaits {
    private final VersionLifetime lifetime;
    private final Set<Await> awaits = new LinkedHashSet<>();
    private int futures;

    PendingAwaits(VersionLifetime lifetime) {
        this.lifetime = lifetime;
    }

    void beginFuture() {
        futures++;
        lifetime.hold();
    }

    void endFuture() {
        if (futures > 0) {
            futures--;
            lifetime.release();
        }
    }

    /** Those with a higher priority are interrupted first, and equal ones in order. */
    Cancellable addAwait(long priority, Consumer<Failure> interrupt) {
        Await await = new Await(priority, interrupt);
        awaits.add(await);
        return await;
    }

    /** The awaits, each as a task that makes it throw, unless an earlier task has ended it. */
    List<Runnable> interrupts(Failure failure) {
        return awaits.stream()
                .sorted(Comparator.comparingLong((Await await) -> await.priority)
                        .reversed())
                .<Runnable>map(await -> () -> {
                    if (awaits.remove(await)) {
                        await.interrupt.accept(failure);
                    }
                })
                .toList();
    }

    void abandon() {
        awaits.clear();
        while (futures > 0) {
            endFuture();
        }
    }

    private final class Await implements Cancellable {
        final long priority;
        final Consumer<Failure> interrupt;

        Await(long priority, Consumer<Failure> interrupt) {
            this.priority = priority;
            this.interrupt = interrupt;
        }

        @Override
        public void cancel() {
            awaits.remove(this);
        }
    }
}
