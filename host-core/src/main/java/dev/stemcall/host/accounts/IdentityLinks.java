package dev.stemcall.host.accounts;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.login.Identity;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.world.Directory;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@code player.link}. Belongs to the node's thread. */
public record IdentityLinks(
        TokenCheck tokens,
        LoginLookup admission,
        DurableCalls durableCalls,
        CommitQueue queue,
        Directory directory,
        ScriptThread thread,
        boolean alsoGuests) {
    /** Starts when the step commits. */
    public CompletableFuture<@Nullable Void> link(String account, String token) {
        if (!admission.recordsLogins()) {
            throw new IllegalStateException(
                    "player.link needs a record of past logins; set auth.also_guests, or declare a Player property with Persist");
        }
        return thread.trackWork(thread.journal().start(() -> verify(token).thenCompose(who -> link(account, who))));
    }

    private CompletableFuture<Credentials> verify(String token) {
        CompletableFuture<Credentials> verified = new CompletableFuture<>();
        tokens.whenReady(token, () -> tokens.check(token, verified::complete, verified::completeExceptionally));
        return verified;
    }

    private CompletableFuture<@Nullable Void> link(String account, Credentials who) {
        if (who.guest()) {
            throw new Failure(Code.UNAUTHENTICATED, "a guest's token can't be linked");
        } else if (directory.findPlayer(who.identity()) != null) {
            throw inUse();
        }
        String guest = alsoGuests && account.startsWith(Identity.GUEST_PREFIX) ? account : null;
        return thread.onThread(queue.database().accounts().link(who.identity(), account, guest, thread.dateMillis()))
                .thenAccept(result -> {
                    switch (result) {
                        case LINKED -> durableCalls.wake(account);
                        case IN_USE -> throw inUse();
                        case BANNED -> throw new Failure(Code.REFUSED, "this identity is banned");
                    }
                });
    }

    private static Failure inUse() {
        return new Failure(Code.REFUSED, "this identity has logged in before, so it already has an account");
    }
}
