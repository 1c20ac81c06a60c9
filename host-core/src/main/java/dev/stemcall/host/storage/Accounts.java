package dev.stemcall.host.storage;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Bans, and which account each identity means. An identity is what a login proves: a token's subject, or a guest's name.
 * It means the account of the same name unless it has been linked. Threads and failures are as for {@link Store}, and
 * every operation is safe to repeat.
 */
public interface Accounts {
    /** Whether no identity and no ban has been recorded. */
    CompletableFuture<Boolean> isEmpty();

    /** One read, which writes nothing: for a guest's login, and for finding the account that a name means. */
    CompletableFuture<Identity> find(String identity);

    /** As {@link #find}, but the first time it also records that the identity has logged in, so it can't be linked. */
    CompletableFuture<Identity> logIn(String identity);

    /**
     * Makes the identity mean the account, and gives the account the durable calls that waited for the identity.
     *
     * @param guest the guest identity to retire in the same transaction, if any
     * @param nowMillis the date, by which the identity's ban is judged
     */
    CompletableFuture<LinkResult> link(String identity, String account, @Nullable String guest, long nowMillis);

    /** The identities that are linked to the account, ordered by their UTF-8. */
    CompletableFuture<List<String>> linksTo(String account);

    /** Replaces any earlier ban. A linked identity stands for its account, here and in {@link #unban}. */
    CompletableFuture<@Nullable Void> ban(Ban ban);

    CompletableFuture<@Nullable Void> unban(String account);

    /** The first bans of accounts that follow {@code after}, ordered by their UTF-8, with those that have run out. */
    CompletableFuture<List<Ban>> bans(String after, int limit);

    /**
     * What is known of an identity.
     *
     * @param known whether it has been recorded by a login or a link
     * @param retired whether it is a guest's, which may no longer log in
     * @param ban the account's ban, which may have run out
     */
    record Identity(
            String account,
            boolean known,
            boolean retired,
            @Nullable Ban ban) {
        /** What linking this identity, of the given name, to {@code target} comes to. */
        public LinkResult linkResult(String name, String target, long nowMillis) {
            if (name.equals(target) || (known && !account.equals(target))) {
                return LinkResult.IN_USE;
            }
            return ban != null && ban.isActive(nowMillis) ? LinkResult.BANNED : LinkResult.LINKED;
        }
    }

    record Ban(String account, String reason, long untilMillis) {
        public static final long FOREVER = Long.MAX_VALUE;

        public Ban {
            StorageLimits.name("an account", account);
        }

        public boolean isActive(long nowMillis) {
            return nowMillis < untilMillis;
        }
    }

    /** Only {@code LINKED} changes anything. */
    enum LinkResult {
        LINKED,
        /** The identity has logged in before, or is linked to another account. */
        IN_USE,
        BANNED
    }
}
