package dev.stemcall.host.storage.memory;

import dev.stemcall.host.login.Identity;
import dev.stemcall.host.storage.Accounts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@link Accounts} in a {@link MemoryDatabase}. */
final class MemoryAccounts implements Accounts {
    private final MemoryConnection connection;
    private final MemoryDatabase database;
    private final BooleanSupplier hasLease;

    MemoryAccounts(MemoryConnection connection, BooleanSupplier hasLease) {
        this.connection = connection;
        this.database = connection.database;
        this.hasLease = hasLease;
    }

    @Override
    public CompletableFuture<Boolean> isEmpty() {
        return connection.read(() -> database.accountsByIdentity.isEmpty() && database.bans.isEmpty());
    }

    @Override
    public CompletableFuture<Identity> find(String identity) {
        return connection.read(() -> describe(identity));
    }

    @Override
    public CompletableFuture<Identity> logIn(String identity) {
        return connection.write(hasLease, () -> {
            database.accountsByIdentity.putIfAbsent(identity, identity);
            return describe(identity);
        });
    }

    @Override
    public CompletableFuture<LinkResult> link(String identity, String account, @Nullable String guest, long nowMillis) {
        return connection.write(hasLease, () -> {
            LinkResult result = describe(identity).linkResult(identity, account, nowMillis);
            if (result == LinkResult.LINKED) {
                database.accountsByIdentity.put(identity, account);
                database.accountsByIdentity.putIfAbsent(account, account);
                database.calls.move(identity, account);
                if (guest != null) {
                    database.accountsByIdentity.putIfAbsent(guest, guest);
                    database.retiredGuests.add(guest);
                }
            }
            return result;
        });
    }

    @Override
    public CompletableFuture<List<String>> linksTo(String account) {
        return connection.read(() -> database.accountsByIdentity.keySet().stream()
                .filter(identity -> !identity.equals(account)
                        && database.accountOf(identity).equals(account))
                .toList());
    }

    @Override
    public CompletableFuture<@Nullable Void> ban(Ban ban) {
        return setBan(ban.account(), account -> new Ban(account, ban.reason(), ban.untilMillis()));
    }

    @Override
    public CompletableFuture<@Nullable Void> unban(String account) {
        return setBan(account, _ -> null);
    }

    private CompletableFuture<@Nullable Void> setBan(String identity, Function<String, @Nullable Ban> ban) {
        return connection.<@Nullable Void>write(hasLease, () -> {
            database.bans.compute(database.accountOf(identity), (account, _) -> ban.apply(account));
            return null;
        });
    }

    @Override
    public CompletableFuture<List<Ban>> bans(String after, int limit) {
        return connection.read(() -> database.bans.tailMap(after, false).values().stream()
                .limit(limit)
                .toList());
    }

    private Identity describe(String identity) {
        String account = database.accountOf(identity);
        return new Identity(
                account,
                database.accountsByIdentity.containsKey(identity),
                database.retiredGuests.contains(identity),
                database.bans.get(account));
    }
}
