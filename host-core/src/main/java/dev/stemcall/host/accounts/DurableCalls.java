package dev.stemcall.host.accounts;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.conversion.Conversion;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.execution.ThrottledLog;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Applies the one-way calls that are saved for accounts. A call leaves the database in the same commit as what its handler
 * saves, and only the node that holds the account reads its calls, so each is applied exactly once. Belongs to the node's thread.
 */
public final class DurableCalls {
    private static final Logger LOG = LoggerFactory.getLogger(DurableCalls.class);
    private static final int PAGE = 100;
    private static final long RETRY_MILLIS = 1000;

    private final BiConsumer<String, AccountTask> tasks;
    private final CommitQueue queue;
    private final ScriptThread thread;
    private final NodeMessenger messenger;
    private final Routes routes;

    /** The accounts whose calls are being applied, and whether more may have come meanwhile. */
    private final Map<String, Boolean> applying = new HashMap<>();

    /** By account, the calls whose handlers have failed in the scripts that are live. */
    private final Map<String, Set<Long>> failed = new HashMap<>();

    private boolean sweeping;
    private boolean sweepAgain;

    public DurableCalls(
            BiConsumer<String, AccountTask> tasks,
            CommitQueue queue,
            ScriptThread thread,
            NodeMessenger messenger,
            Routes routes) {
        this.tasks = tasks;
        this.queue = queue;
        this.thread = thread;
        this.messenger = messenger;
        this.routes = routes;
        messenger.on(Message.CallsWaiting.class, (_, news) -> wake(news.account(), news.hops()));
    }

    /** A call by its name, with its arguments by theirs, so that it outlives a change of its declaration. */
    static byte[] encode(Call call, @Nullable Object[] arguments) {
        PlainObject fields = new PlainObject(call.name());
        for (int i = 0; i < arguments.length; i++) {
            fields.put(call.parameters().get(i).name(), arguments[i]);
        }
        return StoredValues.encodeChecked(fields);
    }

    /** The account may have calls. */
    public void wake(String account) {
        wake(account, 0);
    }

    private void wake(String account, int hops) {
        if (applying.containsKey(account)) {
            applying.put(account, true);
            return;
        }
        applying.put(account, false);
        tasks.accept(account, new AccountTask() {
            @Override
            public void run(PlayerState player, Runnable done) {
                read(player, () -> {
                    boolean again = Boolean.TRUE.equals(applying.remove(account));
                    if (again) {
                        thread.defer(() -> wake(account));
                    }
                    thread.defer(done);
                });
            }

            @Override
            public void elsewhere(long node) {
                applying.remove(account);
                if (hops < Message.MAX_HOPS) {
                    messenger.tell(node, new Message.CallsWaiting(account, hops + 1));
                } else {
                    wakeLater(account);
                }
            }

            @Override
            public void failed(Failure failure) {
                applying.remove(account);
                if (failure.code() == Code.UNAVAILABLE) {
                    wakeLater(account);
                }
            }
        });
    }

    private void wakeLater(String account) {
        thread.realTime().after(RETRY_MILLIS, () -> wake(account));
    }

    /** Calls that were applied must have left the database first. */
    private void read(PlayerState player, Runnable done) {
        String account = player.account();
        queue.whenCommitted(() -> {
            Set<Long> skipped = failed.getOrDefault(account, Set.of());
            int limit = skipped.size() + PAGE;
            applying.put(account, false);
            var _ = thread.trackWork(queue.database().pendingCalls(account, limit))
                    .whenComplete((calls, error) -> thread.submit(() -> {
                        if (error != null) {
                            wakeLater(account);
                            done.run();
                            return;
                        } else if (calls.size() == limit) {
                            applying.put(account, true);
                        }
                        applyEach(
                                player,
                                calls.stream()
                                        .filter(call -> !skipped.contains(call.id()))
                                        .toList()
                                        .iterator(),
                                done);
                    }));
        });
    }

    private void applyEach(PlayerState player, Iterator<SavedState.Call> calls, Runnable done) {
        if (calls.hasNext()) {
            SavedState.Call call = calls.next();
            routes.whenOpen(() -> apply(player, call, () -> thread.defer(() -> applyEach(player, calls, done))));
        } else {
            done.run();
        }
    }

    private void apply(PlayerState player, SavedState.Call saved, Runnable done) {
        Application application = new Application(player.account(), saved.id(), done);
        Binding handler;
        @Nullable Object[] arguments;
        try {
            PlainObject fields = (PlainObject) Objects.requireNonNull(StoredValues.decode(saved.payload()));
            Call call = routes.callOnPlayer(String.valueOf(fields.recordName()));
            handler = routes.handlerOf(call);
            RecordType parameters = new RecordType(call.name(), false).define(call.parameters());
            @Nullable
            Object[] values = ((RecordValue) Objects.requireNonNull(Conversion.convert(fields, parameters))).values();
            arguments = Stream.concat(Stream.of(player), Arrays.stream(values)).toArray();
        } catch (Failure | BadValue misfit) {
            application.failed(new Failure(Code.UNKNOWN_CALL, String.valueOf(misfit.getMessage())));
            return;
        }
        thread.start(handler, arguments, application);
    }

    /** The call is removed with the first step of its handler that saves something, or else with the last. */
    private final class Application implements HandlerCallback {
        private final String account;
        private final long id;
        private final Runnable done;
        private boolean removed;

        Application(String account, long id, Runnable done) {
            this.account = account;
            this.id = id;
            this.done = done;
        }

        @Override
        public void saving() {
            if (!removed) {
                removed = true;
                thread.journal().onRollback(() -> removed = false);
                queue.add(new Write.RemoveCall(id), 0);
            }
        }

        @Override
        public void succeeded(@Nullable Object value) {
            saving();
            done.run();
        }

        @Override
        public void failed(Failure failure) {
            if (!removed && (failure.code() == Code.UNAVAILABLE || queue.isStalled())) {
                wakeLater(account);
            } else if (!removed) {
                failed.computeIfAbsent(account, _ -> new HashSet<>()).add(id);
                thread.errors()
                        .log()
                        .log(
                                LOG,
                                Level.ERROR,
                                "A durable call failed",
                                account,
                                () -> "A durable call to \""
                                        + ThrottledLog.oneLine(account)
                                        + "\" failed. It is kept, and will be retried after the next reload: "
                                        + ThrottledLog.oneLine(failure.reason()));
            }
            done.run();
        }
    }

    /** New scripts get another try at what has failed. */
    public void reloaded() {
        failed.clear();
        sweep();
    }

    /** Looks for all accounts with calls, since a node that has stopped may have left some. */
    public void sweep() {
        sweepAgain = sweeping;
        if (!sweeping) {
            sweeping = true;
            sweepAfter("");
        }
    }

    private void sweepAfter(String last) {
        var _ = thread.trackWork(queue.database().accountsWithCalls(last, PAGE))
                .whenComplete((accounts, error) -> thread.submit(() -> {
                    if (error != null) {
                        thread.realTime().after(RETRY_MILLIS, () -> sweepAfter(last));
                        return;
                    }
                    accounts.forEach(this::wake);
                    if (accounts.size() == PAGE) {
                        thread.realTime().after(RETRY_MILLIS / 10, () -> sweepAfter(accounts.getLast()));
                    } else {
                        sweeping = false;
                        if (sweepAgain) {
                            sweep();
                        }
                    }
                }));
    }
}
