package dev.stemcall.host.leaderboards;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Write;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs {@code periodEnded} for each division of a period. The step in which it succeeds also records that, so it doesn't run
 * again. Futures complete on the node's thread, with whether everything succeeded.
 */
final class PeriodHook {
    private static final int PAGE = 1000;

    private final NodeLeaderboards scores;
    private final CommitQueue queue;
    private final ScriptThread thread;
    private final Routes routes;
    private final Supplier<Bindings> scripts;
    private boolean halted;

    PeriodHook(
            NodeLeaderboards scores,
            CommitQueue queue,
            ScriptThread thread,
            Routes routes,
            Supplier<Bindings> scripts) {
        this.scores = scores;
        this.queue = queue;
        this.thread = thread;
        this.routes = routes;
        this.scripts = scripts;
    }

    void halt() {
        halted = true;
    }

    /** Without a hook the period is recorded too, so that a hook which is added later doesn't get old periods. */
    CompletableFuture<Boolean> end(String name, Period period) {
        CompletableFuture<Boolean> hooks = scripts.get().of(Hook.PERIOD_ENDED).isEmpty()
                ? CompletableFuture.completedFuture(true)
                : endDivisions(name, period, "");
        return hooks.thenApply(succeeded -> {
            if (succeeded) {
                queue.addLazily(new Write.EndPeriod(name, period.number()), 0);
            }
            return succeeded;
        });
    }

    /** The last division of a full page is the first of the next. */
    private CompletableFuture<Boolean> endDivisions(String name, Period period, String from) {
        return thread.onThread(database().divisions(name, period.number(), from, PAGE + 1))
                .thenCompose(found -> {
                    List<String> page = found.isEmpty() ? List.of("") : found.subList(0, Math.min(found.size(), PAGE));
                    return inTurn(page, division -> endDivision(name, period, division))
                            .thenCompose(succeeded -> found.size() > PAGE
                                    ? endDivisions(name, period, found.getLast())
                                            .thenApply(rest -> succeeded && rest)
                                    : CompletableFuture.completedFuture(succeeded));
                });
    }

    /** A division's success is recorded under a name that no leaderboard can have. */
    private CompletableFuture<Boolean> endDivision(String name, Period period, String division) {
        Write.EndPeriod mark = new Write.EndPeriod(name + "/" + division, period.number());
        return thread.onThread(database().periods(mark.name(), mark.period())).thenCompose(marks -> {
            CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
            if (marks.contains(new Leaderboards.Period(mark.period(), true))) {
                succeeded.complete(true);
            } else if (halted) {
                succeeded.complete(false);
            } else {
                routes.whenOpen(() -> scripts.get()
                        .fireUntilFailure(
                                Hook.PERIOD_ENDED,
                                () -> queue.addLazily(mark, 0),
                                failure -> succeeded.complete(failure == null),
                                new BoardHandle(scores, name, division, () -> period)));
            }
            return succeeded;
        });
    }

    private Leaderboards database() {
        return queue.database().leaderboards();
    }

    /** One that fails doesn't keep the others from running. */
    <T> CompletableFuture<Boolean> inTurn(List<T> items, Function<T, CompletableFuture<Boolean>> task) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (T item : items) {
            all = all.thenCompose(before -> task.apply(item).thenApply(succeeded -> before && succeeded));
        }
        return all;
    }
}
