package dev.stemcall.host.cluster;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.wire.Code;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Keeps each account to one node of the cluster, through its lease. Belongs to the node's thread. */
public final class AccountLeases {
    private static final long RETRY_MILLIS = 100;
    private static final long EVICTION_MILLIS = 2000;

    private final Leases leases;
    private final NodeMessenger messenger;
    private final ScriptThread thread;
    private final Map<String, Integer> releasing = new HashMap<>();

    public AccountLeases(Leases leases, NodeMessenger messenger, ScriptThread thread) {
        this.leases = leases;
        this.messenger = messenger;
        this.thread = thread;
    }

    /** {@code evict} makes an account's player leave this node, and then answers; with Refused, the login is to come here. */
    public void onEviction(BiConsumer<String, ReplyContext> evict) {
        messenger.on(Message.Evict.class, (request, message) -> evict.accept(message.account(), request));
    }

    /** Passes the account on, if the other node is alive. One of the two tasks runs, the second if the outcome is unknown. */
    public void transfer(String account, long to, Runnable answered, Runnable unknown) {
        var _ = leases.transfer(leaseName(account), messenger.self(), to)
                .whenComplete((_, error) -> thread.submit(error == null ? answered : unknown));
    }

    /** Runs {@code then} once this node holds the account, or it is no longer wanted. {@code rejoin} gets the node instead where its player waits for the login. */
    public void claim(String account, BooleanSupplier wanted, Runnable then, LongConsumer rejoin) {
        if (!wanted.getAsBoolean()) {
            then.run();
            return;
        }
        Runnable again = () -> claim(account, wanted, then, rejoin);
        Runnable later = () -> thread.realTime().after(RETRY_MILLIS, again);
        var _ = leases.claim(leaseName(account), messenger.self())
                .whenComplete((claim, error) -> thread.submit(() -> {
                    if (error != null || !claim.isHeld()) {
                        later.run();
                    } else if (claim.holder() == messenger.self()) {
                        then.run();
                    } else {
                        messenger.ask(
                                claim.holder(),
                                new Message.Evict(account),
                                EVICTION_MILLIS,
                                ReplyCallback.of(again, failure -> {
                                    if (failure.code() == Code.REFUSED && wanted.getAsBoolean()) {
                                        rejoin.accept(claim.holder());
                                    } else {
                                        later.run();
                                    }
                                }));
                    }
                }));
    }

    /** Takes the account if it is free. {@code holder} gets the node that has it then, or 0 if that is unknown. */
    public void tryClaim(String account, LongConsumer holder) {
        var _ = leases.claim(leaseName(account), messenger.self())
                .whenComplete((claim, error) -> thread.submit(() -> holder.accept(error == null ? claim.holder() : 0)));
    }

    /** If this fails, the next node to want the account asks for it again. */
    public void release(String account, Runnable then) {
        releasing.merge(account, 1, Integer::sum);
        var _ = leases.release(leaseName(account), messenger.self())
                .whenComplete((_, _) -> thread.submit(() -> {
                    releasing.computeIfPresent(account, (_, count) -> count == 1 ? null : count - 1);
                    then.run();
                }));
    }

    /** While this is so, a lease that another node passes to this one may be released by mistake. */
    public boolean isReleasing(String account) {
        return releasing.containsKey(account);
    }

    private static String leaseName(String account) {
        return "account:" + account;
    }
}
