package dev.stemcall.host.accounts;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.api.Account;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.persistence.RowFormat;
import dev.stemcall.host.routing.FutureAnswer;
import dev.stemcall.host.routing.NodeCalls;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.transaction.Effect;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The implementation of {@code Host.account}. Belongs to the node's thread. */
public final class AccountCalls {
    /** How many durable calls may wait for one account. Each node goes by its own last count, so it is not exact. */
    static final int MAX_WAITING = 10_000;

    /** A backlog below this is not worth remembering. */
    private static final int FEW = 100;

    private final BiConsumer<String, AccountTask> tasks;
    private final DurableCalls durable;
    private final NodeCalls nodeCalls;
    private final CommitQueue queue;
    private final ScriptThread thread;
    private final Payloads payloads;
    private final NodeMessenger messenger;
    private final Settings.Timeouts timeouts;
    private final Map<String, Long> waiting = new HashMap<>();
    private final Set<String> announcing = new HashSet<>();

    public AccountCalls(
            BiConsumer<String, AccountTask> tasks,
            DurableCalls durable,
            NodeCalls nodeCalls,
            CommitQueue queue,
            ScriptThread thread,
            Payloads payloads,
            NodeMessenger messenger,
            Settings.Timeouts timeouts) {
        this.tasks = tasks;
        this.durable = durable;
        this.nodeCalls = nodeCalls;
        this.queue = queue;
        this.thread = thread;
        this.payloads = payloads;
        this.messenger = messenger;
        this.timeouts = timeouts;
        messenger.on(Message.AccountRequest.class, this::receive);
    }

    public Account account(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("an account's name can't be empty");
        }
        StorageLimits.name("an account's name", RowFormat.ofPlayer(name));
        return new Handle(name, null);
    }

    private final class Handle implements Account {
        private final String name;
        private final @Nullable String key;

        Handle(String name, @Nullable String key) {
            this.name = name;
            this.key = key;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Account once(String onceKey) {
            if (onceKey.isEmpty()) {
                throw new IllegalArgumentException("the key of once can't be empty");
            }
            return new Handle(name, StorageLimits.name("the key of once", onceKey));
        }

        @Override
        public Caller nodeCall() {
            return (call, arguments) -> {
                thread.requireCurrent();
                if (call.target() != Target.NODE
                        || !Kind.PLAYER.equals(call.options().on())) {
                    throw new IllegalArgumentException(
                            call.name() + " can't be sent to an account; declare it as a Node call On Player");
                } else if (call.request() && key != null) {
                    throw new IllegalArgumentException(call.name() + " is a request, and once is for one-way calls");
                }
                byte[] payload = payloads.encodeArguments(call, arguments);
                if (call.request()) {
                    return request(name, call, payload);
                }
                enqueue(name, key, DurableCalls.encode(call, payloads.readArguments(call, new WireReader(payload), 0)));
                return null;
            };
        }
    }

    private void enqueue(String account, @Nullable String key, byte[] call) {
        if (waiting.getOrDefault(account, 0L) >= MAX_WAITING) {
            thread.defer(() -> announce(account));
            throw new Failure(Code.RATE_LIMITED, MAX_WAITING + " durable calls are already waiting for this account");
        }
        queue.add(new Write.EnqueueCall(account, key, call), call.length);
        waiting.merge(account, 1L, Long::sum);
        thread.journal()
                .record(Effect.of(
                        () -> announce(account),
                        () -> waiting.computeIfPresent(account, (_, count) -> count == 1 ? null : count - 1)));
    }

    /** Once the calls are on disk, notifies the node that has the account, and counts them. */
    private void announce(String name) {
        if (announcing.add(name)) {
            queue.whenCommitted(() -> {
                announcing.remove(name);
                // Calls that joined this announcement may be in a later commit.
                queue.whenCommitted(() -> resolve(
                        name,
                        account -> {
                            durable.wake(account);
                            var _ = queue.database()
                                    .countCalls(account)
                                    .thenAccept(count -> thread.submit(
                                            () -> waiting.compute(name, (_, _) -> count < FEW ? null : count)));
                        },
                        _ -> thread.realTime().after(1000, () -> announce(name))));
            });
        }
    }

    /** A linked identity stands for its account. */
    private void resolve(String name, Consumer<String> found, Consumer<Failure> failed) {
        var _ = thread.trackWork(queue.database().accounts().find(name))
                .whenComplete((identity, error) -> thread.submit(() -> {
                    if (error == null) {
                        found.accept(identity.account());
                    } else {
                        failed.accept(new Failure(Code.UNAVAILABLE, "the database can't be read; try again later"));
                    }
                }));
    }

    private CompletableFuture<@Nullable Object> request(String name, Call call, byte[] payload) {
        long timeoutMillis = call.options().timeoutMillis() > 0 ? call.options().timeoutMillis() : timeouts.requestMs();
        return thread.journal().promise(future -> {
            ReplyCallback answer = messenger.timed(timeoutMillis, new FutureAnswer(future, call, payloads));
            thread.journal()
                    .gate()
                    .whenOpen(
                            thread.journal().ticket(),
                            () -> resolve(
                                    name,
                                    account -> messenger.ask(
                                            messenger.self(),
                                            new Message.AccountRequest(account, call.id(), 0, payload),
                                            timeoutMillis,
                                            answer),
                                    answer::failed));
        });
    }

    private void receive(ReplyContext context, Message.AccountRequest request) {
        tasks.accept(request.account(), new AccountTask() {
            @Override
            public void run(PlayerState player, Runnable done) {
                try {
                    nodeCalls.start(context, request.callId(), 0, request.payload(), player, () -> thread.defer(done));
                } catch (Failure unknown) {
                    context.failed(unknown);
                    thread.defer(done);
                }
            }

            @Override
            public void elsewhere(long node) {
                if (request.hops() >= Message.MAX_HOPS) {
                    context.failed(new Failure(Code.UNAVAILABLE, "the account keeps moving between nodes"));
                    return;
                }
                Message next = new Message.AccountRequest(
                        request.account(), request.callId(), request.hops() + 1, request.payload());
                messenger.ask(node, next, Message.forwardingMillis(timeouts), context);
            }

            @Override
            public void failed(Failure failure) {
                context.failed(failure);
            }
        });
    }
}
