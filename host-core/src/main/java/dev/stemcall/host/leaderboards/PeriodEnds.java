package dev.stemcall.host.leaderboards;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.LocalDate;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the periods that have ended, and has {@code periodEnded} run for them. In a cluster, the node that holds one lease does
 * that. Belongs to the node's thread.
 */
public final class PeriodEnds {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodEnds.class);
    private static final String LEASE = "leaderboards";
    private static final long FIRST_RETRY_MILLIS = 10_000;
    private static final long LONGEST_RETRY_MILLIS = 3_600_000;
    private static final long ANSWER_MILLIS = 10_000;

    private final NodeLeaderboards scores;
    private final PeriodHook hook;
    private final CommitQueue queue;
    private final ScriptThread thread;
    private final NodeMessenger messenger;
    private final @Nullable Leases leases;
    private List<Leaderboard> boards = List.of();

    /** A period that ends after this date gets its hook even if it has no scores. */
    private long watchedSinceMillis;

    private long checkedDay = -1;
    private long retryMillis = FIRST_RETRY_MILLIS;
    private Cancellable timer = () -> {};
    private boolean checking;
    private boolean checkAgain;

    /** A node that is alone has no leases. */
    public PeriodEnds(
            NodeLeaderboards scores,
            CommitQueue queue,
            ScriptThread thread,
            Routes routes,
            Supplier<Bindings> scripts,
            NodeMessenger messenger,
            @Nullable Leases leases) {
        this.scores = scores;
        this.hook = new PeriodHook(scores, queue, thread, routes, scripts);
        this.queue = queue;
        this.thread = thread;
        this.messenger = messenger;
        this.leases = leases;
        messenger.roster().onLoss(_ -> thread.defer(this::check));
        messenger.on(Message.FlushScores.class, (request, message) -> {
            scores.catchUp(message.epochMillis());
            queue.whenCommitted(request::done);
        });
    }

    /** New scripts get another try at what has failed. */
    public void adopt(Contract contract) {
        scores.adopt(contract);
        watchedSinceMillis = boards.isEmpty() ? scores.nowMillis() : watchedSinceMillis;
        boards = contract.leaderboards().stream()
                .filter(board -> board.reset() != Leaderboard.Reset.NEVER)
                .toList();
        retryMillis = FIRST_RETRY_MILLIS;
        check();
    }

    /** The date has moved, perhaps further than the timers have. */
    public void dateChanged() {
        if (scores.nowMillis() / Period.DAY_MILLIS != checkedDay) {
            check();
        }
    }

    /** No more hooks start, as the node is stopping. */
    public void halt() {
        boards = List.of();
        hook.halt();
    }

    private void check() {
        checkAgain = checking;
        if (checking || boards.isEmpty()) {
            return;
        }
        long now = scores.nowMillis();
        checking = true;
        checkedDay = now / Period.DAY_MILLIS;
        timer.cancel();
        var _ = isLeader()
                .thenCompose(leader -> leader
                        ? flushScores(now).thenCompose(_ -> endAll(now))
                        : CompletableFuture.completedFuture(true))
                .whenComplete((finished, error) -> thread.submit(() -> checked(Boolean.TRUE.equals(finished), error)));
    }

    private void checked(boolean finished, @Nullable Throwable error) {
        if (error != null) {
            LOG.warn("The leaderboards' periods can't be checked, and will be tried again: {}", error.getMessage());
        }
        long untilMidnight = (checkedDay + 1) * Period.DAY_MILLIS - scores.nowMillis();
        timer = thread.gameTime().after(finished ? untilMidnight : Math.min(untilMidnight, retryMillis), this::check);
        retryMillis = finished ? FIRST_RETRY_MILLIS : Math.min(2 * retryMillis, LONGEST_RETRY_MILLIS);
        checking = false;
        if (checkAgain) {
            check();
        }
    }

    private CompletableFuture<Boolean> isLeader() {
        return leases == null
                ? CompletableFuture.completedFuture(true)
                : thread.onThread(leases.claim(LEASE, messenger.self())).thenApply(claim -> {
                    if (!messenger.roster().isAlive(claim.holder())) {
                        throw new Failure(Code.UNAVAILABLE, "no running node holds the leaderboards' lease");
                    }
                    return claim.holder() == messenger.self();
                });
    }

    /** Completes once every node has all scores from before this date on disk. */
    private CompletableFuture<?> flushScores(long now) {
        return CompletableFuture.allOf(Stream.concat(Stream.of(messenger.self()), messenger.others().stream())
                .map(node -> {
                    CompletableFuture<Boolean> flushed = new CompletableFuture<>();
                    messenger.ask(
                            node,
                            new Message.FlushScores(now),
                            ANSWER_MILLIS,
                            ReplyCallback.of(() -> flushed.complete(true), flushed::completeExceptionally));
                    return flushed;
                })
                .toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<Boolean> endAll(long now) {
        return hook.inTurn(boards, board -> {
            Period current = Period.at(board.reset(), now);
            long first = new Period(board.reset(), LocalDate.EPOCH).number();
            return thread.onThread(queue.database().leaderboards().periods(board.name(), first))
                    .thenCompose(stored -> hook.inTurn(due(current, stored), period -> hook.end(board.name(), period)));
        });
    }

    /** Oldest first. */
    private List<Period> due(Period current, List<Leaderboards.Period> stored) {
        TreeMap<Long, Boolean> ended = new TreeMap<>();
        if (current.startMillis() > watchedSinceMillis) {
            ended.put(current.previous().number(), false);
        }
        stored.forEach(period -> ended.put(period.period(), period.ended()));
        ended.values().removeIf(done -> done);
        return ended.headMap(current.number()).keySet().stream().map(Period::of).toList();
    }
}
