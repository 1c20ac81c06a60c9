package dev.stemcall.adapters.sql;

import dev.stemcall.host.login.Identity;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.StorageLimits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@link Accounts} in a SQL database. An identity is changed under the lock of its own name. */
final class SqlAccounts implements Accounts {
    /** An expression for the account that an identity means. It takes the identity twice. */
    static final String ACCOUNT_OF = "coalesce((SELECT account FROM stemcall_identities WHERE identity = ?), ?)";

    /** The topic of every link and ban. They are rare. */
    private static final String TOPIC = "links and bans";

    private static final String FIND = """
            SELECT coalesce(i.account, asked.name), i.account IS NOT NULL, i.retired, b.reason, b.until
            FROM (SELECT ? AS name) AS asked
                LEFT JOIN stemcall_identities AS i ON i.identity = asked.name
                LEFT JOIN stemcall_bans AS b ON b.account = coalesce(i.account, asked.name)""";
    private static final String RECORD =
            "INSERT INTO stemcall_identities (identity, account, retired) VALUES (?, ?, 0) ON CONFLICT DO NOTHING";
    private static final String BAN = "INSERT INTO stemcall_bans (account, reason, until) VALUES (" + ACCOUNT_OF
            + ", ?, ?)" + " ON CONFLICT (account) DO UPDATE SET reason = excluded.reason, until = excluded.until";

    private final ConnectionScheduler scheduler;
    private final @Nullable NodeFence fence;

    SqlAccounts(ConnectionScheduler scheduler, @Nullable NodeFence fence) {
        this.scheduler = scheduler;
        this.fence = fence;
    }

    @Override
    public CompletableFuture<Boolean> isEmpty() {
        return scheduler.isUnused()
                ? CompletableFuture.completedFuture(true)
                : scheduler.read(
                        TOPIC,
                        sql -> sql.number(
                                        "SELECT 1 WHERE EXISTS (SELECT 1 FROM stemcall_identities) OR EXISTS (SELECT 1 FROM stemcall_bans)")
                                == 0);
    }

    @Override
    public CompletableFuture<Identity> find(String identity) {
        return scheduler.isUnused()
                ? CompletableFuture.completedFuture(new Identity(identity, false, false, null))
                : scheduler.read(scheduler.isWriting(List.of(TOPIC, identity)), sql -> describe(sql, identity));
    }

    @Override
    public CompletableFuture<Identity> logIn(String identity) {
        List<String> name = List.of(StorageLimits.name("an account", identity));
        return find(identity)
                .thenCompose(found -> found.known()
                        ? CompletableFuture.completedFuture(found)
                        : scheduler.write(name, new Job<>(name, fence, 0, sql -> {
                            sql.queue(RECORD, identity, identity);
                            return describe(sql, identity);
                        })));
    }

    @Override
    public CompletableFuture<LinkResult> link(String identity, String account, @Nullable String guest, long nowMillis) {
        Stream.of(identity, account, guest)
                .filter(Objects::nonNull)
                .forEach(name -> StorageLimits.name("an account", name));
        List<String> locks = List.of(identity, account, CallsTable.TOPIC);
        return scheduler.write(List.of(TOPIC, CallsTable.TOPIC), new Job<>(locks, fence, 0, sql -> {
            LinkResult result = describe(sql, identity).linkResult(identity, account, nowMillis);
            if (result == LinkResult.LINKED) {
                sql.queue(RECORD, identity, account);
                sql.queue(RECORD, account, account);
                if (guest != null) {
                    sql.queue(RECORD, guest, guest);
                    sql.queue("UPDATE stemcall_identities SET retired = 1 WHERE identity = ?", guest);
                }
                CallsTable.move(sql, identity, account);
            }
            return result;
        }));
    }

    @Override
    public CompletableFuture<List<String>> linksTo(String account) {
        return scheduler.read(
                TOPIC,
                sql -> sql.texts(
                        "SELECT identity FROM stemcall_identities WHERE account = ? AND account <> identity ORDER BY identity",
                        account));
    }

    @Override
    public CompletableFuture<@Nullable Void> ban(Ban ban) {
        return change(ban.account(), BAN, ban.account(), ban.account(), ban.reason(), ban.untilMillis());
    }

    @Override
    public CompletableFuture<@Nullable Void> unban(String account) {
        return change(account, "DELETE FROM stemcall_bans WHERE account = " + ACCOUNT_OF, account, account);
    }

    @Override
    public CompletableFuture<List<Ban>> bans(String after, int limit) {
        return scheduler.read(
                TOPIC,
                sql -> sql.query(
                        "SELECT account, reason, until FROM stemcall_bans WHERE account > ? ORDER BY account LIMIT ?",
                        row -> new Ban(Sql.text(row, 1), Sql.text(row, 2), row.getLong(3)),
                        after,
                        limit));
    }

    private CompletableFuture<@Nullable Void> change(String identity, String statement, Object... parameters) {
        return scheduler
                .write(List.of(TOPIC), new Job<>(List.of(identity), fence, 0, sql -> {
                    sql.queue(statement, parameters);
                    return true;
                }))
                .thenAccept(_ -> {});
    }

    private static Identity describe(Sql sql, String identity) throws SQLException {
        return sql.query(FIND, SqlAccounts::identity, identity).getFirst();
    }

    private static Identity identity(ResultSet row) throws SQLException {
        String account = Sql.text(row, 1);
        Ban ban = row.getBytes(4) == null ? null : new Ban(account, Sql.text(row, 4), row.getLong(5));
        return new Identity(account, row.getBoolean(2), row.getLong(3) == 1, ban);
    }
}
