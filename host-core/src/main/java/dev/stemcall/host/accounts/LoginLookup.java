package dev.stemcall.host.accounts;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Store;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Looks up links and bans for each login. A lone host whose database has neither asks it only once, at the start, so its logins
 * don't depend on the database. Belongs to the node's thread.
 */
public final class LoginLookup {
    private static final long RETRY_MILLIS = 1000;

    /** Whether the database has any link or ban. */
    private enum Records {
        UNKNOWN,
        NONE,
        SOME
    }

    private final CommitQueue queue;
    private final ScriptThread thread;
    private final Store store;
    private final BooleanSupplier recordsLogins;
    private Records records;
    private long bansHeard;

    /** @param recordsLogins whether the database is to know who has logged in, as linking needs */
    public LoginLookup(
            CommitQueue queue,
            ScriptThread thread,
            Store store,
            boolean sharesDatabase,
            BooleanSupplier recordsLogins) {
        this.queue = queue;
        this.thread = thread;
        this.store = store;
        this.recordsLogins = recordsLogins;
        this.records = sharesDatabase ? Records.SOME : Records.UNKNOWN;
    }

    boolean recordsLogins() {
        return recordsLogins.getAsBoolean();
    }

    /** Asks the database until it answers. {@code onRecords} runs if it has any, for those who got in unchecked. */
    void start(Runnable onRecords) {
        var _ = thread.onThread(queue.database().accounts().isEmpty()).whenComplete((empty, error) -> {
            if (error != null) {
                thread.realTime().after(RETRY_MILLIS, () -> start(onRecords));
            } else if (!empty) {
                records = Records.SOME;
                onRecords.run();
            } else if (records == Records.UNKNOWN) {
                records = Records.NONE;
            }
        });
    }

    /** An account has been banned, on any node. */
    void banned() {
        records = Records.SOME;
        bansHeard++;
    }

    /** Gives {@code admitted} the account to play as. One of the callbacks runs, between steps. */
    public void admit(Credentials who, Consumer<String> admitted, Consumer<Failure> refused) {
        boolean record = !who.guest() && recordsLogins();
        if (!recordsLogins() && (records == Records.NONE || (records == Records.UNKNOWN && store.problem() != null))) {
            admitted.accept(who.identity());
            return;
        }
        long bansBefore = bansHeard;
        Accounts accounts = queue.database().accounts();
        CompletableFuture<Accounts.Identity> lookUp;
        try {
            lookUp = record ? accounts.logIn(who.identity()) : accounts.find(who.identity());
        } catch (IllegalArgumentException unusable) {
            refused.accept(new Failure(Code.UNAUTHENTICATED, String.valueOf(unusable.getMessage())));
            return;
        }
        var _ = thread.onThread(lookUp)
                .whenComplete((found, error) -> ScriptThread.guarded(() -> {
                    if (bansHeard != bansBefore) {
                        admit(who, admitted, refused);
                    } else if (error != null && !recordsLogins() && records != Records.SOME) {
                        admitted.accept(who.identity());
                    } else if (error != null) {
                        refused.accept(new Failure(Code.UNAVAILABLE, "the database can't be read; try again later"));
                    } else if (found.ban() != null && found.ban().isActive(thread.dateMillis())) {
                        refused.accept(new Failure(Code.REFUSED, found.ban().reason()));
                    } else if (found.retired()) {
                        refused.accept(
                                new Failure(
                                        Code.UNAUTHENTICATED,
                                        "this guest's token has been retired; log in with the identity that was linked to its account"));
                    } else {
                        admitted.accept(found.account());
                    }
                }));
    }
}
