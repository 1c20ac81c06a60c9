package dev.stemcall.host.node;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HookChain;
import dev.stemcall.host.loading.Bindings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a node's {@code start} and {@code stop} hooks, and remembers those that did not succeed. A file whose {@code start}
 * failed gets no {@code stop}, which would save what was never loaded. Belongs to the node's thread, but any may ask.
 */
final class StartStopHooks {
    private static final Logger LOG = LoggerFactory.getLogger(StartStopHooks.class);

    private final List<Binding> unstarted = new CopyOnWriteArrayList<>();
    private final List<Binding> unstopped = new CopyOnWriteArrayList<>();

    CompletableFuture<@Nullable Void> start(Bindings bindings) {
        return run(bindings.of(Hook.START), unstarted);
    }

    CompletableFuture<@Nullable Void> stop(Bindings bindings) {
        List<Binding> hooks = new ArrayList<>();
        for (Binding hook : bindings.of(Hook.STOP)) {
            if (unstarted.stream()
                    .anyMatch(
                            start -> start.origin().file().equals(hook.origin().file()))) {
                LOG.warn("{}: stop is not run, because this file's start did not finish", hook.origin());
            } else {
                hooks.add(hook);
            }
        }
        return run(hooks, unstopped);
    }

    /** A hook counts as unfinished until it succeeds, so one that is cut off does too. */
    private static CompletableFuture<@Nullable Void> run(List<Binding> hooks, List<Binding> unfinished) {
        unfinished.clear();
        unfinished.addAll(hooks);
        CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
        Iterator<Binding> ending = hooks.iterator();
        HookChain.run(
                hooks,
                new Object[0],
                failure -> {
                    Binding ended = ending.next();
                    if (failure == null) {
                        unfinished.remove(ended);
                    }
                    return true;
                },
                () -> done.complete(null));
        return done;
    }

    /** Of the latest run of each. */
    Stream<Problem> unfinished() {
        return Stream.concat(unstopped.stream(), unstarted.stream())
                .map(hook -> new Problem(hook.origin(), hook + " did not finish; the host's log says why"));
    }

    boolean allStarted() {
        return unstarted.isEmpty();
    }
}
