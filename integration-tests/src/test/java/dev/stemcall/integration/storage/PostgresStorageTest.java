package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.api.Storage;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.PostgresServer;
import dev.stemcall.integration.services.TestSettings;
import dev.stemcall.wire.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PostgresStorageTest extends SqlStorageSuite {
    @AutoClose
    private static PostgresServer server;

    @BeforeAll
    static void launch() throws IOException, InterruptedException {
        server = PostgresServer.launch();
    }

    @Override
    String newDatabase() throws SQLException {
        return server.newDatabase();
    }

    @Override
    Connection connect() throws SQLException {
        return server.connect(url);
    }

    @Override
    void restoreVersionOne() throws IOException, SQLException {
        sql(Files.readString(VersionOne.FOLDER.resolve("postgresql.sql")));
    }

    @Override
    int kills() {
        return 2;
    }

    @Test
    void aLostDatabaseFailsOperationsUntilItIsBack() throws IOException, InterruptedException {
        ScriptStorage idleMeanwhile = node(openStore());
        idleMeanwhile.put("k", 1).join();
        storage.put("k", 2).join();
        server.crash();
        try {
            assertThat(failure(storage.put("k", 3)).code()).isEqualTo(Code.UNAVAILABLE);
            assertThat(failure(storage.update(List.of("k"), StorageSuite::increment))
                            .code())
                    .isEqualTo(Code.UNAVAILABLE);
        } finally {
            server.start();
        }
        assertThat(storage.get("k").join()).isEqualTo(2);
        idleMeanwhile.put("k", 4).join();
        assertThat(storage.get("k").join()).isEqualTo(4);
    }

    @Test
    void theProcessesOfOneClusterShareTheLockWithNobodyElse() {
        lock(store, "game", Duration.ZERO);
        lock(openStore(), "game", Duration.ZERO);
        for (String other : Arrays.asList("another", null)) {
            assertThatThrownBy(() -> lock(openStore(), other, Duration.ZERO))
                    .hasMessageContaining("the cluster \"game\"");
        }
    }

    @Test
    void aHostThatReconnectsGoesOnUnlessAnotherHasBeenThere() throws SQLException {
        String cut =
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'";
        CompletableFuture<String> lost = lockUntilLost(store);
        sql(cut);
        storage.put("k", 1).join();
        // The probe would reconnect and take the lock again, so its thread is kept busy.
        CompletableFuture<Boolean> visited = new CompletableFuture<>();
        try (Connection blocker = connect();
                Statement statement = blocker.createStatement()) {
            statement.execute("BEGIN; LOCK stemcall_values");
            var _ = store.write(List.of(new Store.Change("absent", null, Store.ANY)))
                    .thenRun(visited::join);
        }
        try (Store visitor = openStore()) {
            sql(cut);
            lock(visitor, null, Wait.PATIENCE);
            node(visitor).put("k", 2).join();
        } finally {
            visited.complete(true);
        }
        assertThat(failure(storage.put("k", 3))).hasMessageContaining("lost its lock");
        assertThat(lost.join()).contains("it was taken by process");
        assertThat(node(openStore()).get("k").join()).isEqualTo(2);
    }

    @Test
    void otherRolesAreShutOutOfAnOldDatabaseToo() throws Exception {
        sql("CREATE ROLE anon; "
                + "CREATE ROLE plain LOGIN PASSWORD 'plain'; GRANT CREATE ON SCHEMA public TO plain;"
                + "ALTER DEFAULT PRIVILEGES FOR ROLE plain GRANT ALL ON TABLES TO anon;"
                + "ALTER DEFAULT PRIVILEGES FOR ROLE plain GRANT ALL ON FUNCTIONS TO anon;"
                + "SET ROLE plain;" + Files.readString(VersionOne.FOLDER.resolve("postgresql.sql")));
        sql("SET ROLE anon; SELECT * FROM stemcall_values");
        try (Store owner =
                Stores.open(TestSettings.of(directory, "storage.url=" + url.replaceFirst("//.*@", "//plain:plain@")))) {
            lock(owner, null, Duration.ZERO);
            assertThat(node(owner).get("true").join()).isEqualTo(true);
        }
        assertThat(number("SELECT count(*) FROM pg_class WHERE relname LIKE 'stemcall%' AND relkind = 'r'"
                        + " AND (NOT relrowsecurity OR has_table_privilege('anon', oid, 'SELECT, INSERT, TRUNCATE'))"))
                .isZero();
        assertThat(
                        number(
                                "SELECT count(*) FROM pg_proc WHERE proname LIKE 'stemcall%' AND has_function_privilege('anon', oid, 'EXECUTE')"))
                .isZero();
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        url = url.replace("s3cret", "wr0ng");
        assertThat(failure(node(openStore()).get("k")))
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("wr0ng");
    }

    @Test
    void verifiedTlsChecksTheIssuerAndTheNameAndSaysWhatToDo() throws Exception {
        String byAddress = url + "?sslmode=verify-full";
        String byName = byAddress.replace("127.0.0.1", "localhost");
        assertUnverified(byName, "SSL");
        Files.copy(server.offerTls().certificate(), directory.resolve("authority.pem"));
        assertUnverified(byName, "PKIX");
        assertUnverified(byName + "&sslrootcert=absent.pem", "absent.pem");
        assertUnverified(byAddress + "&sslrootcert=authority.pem", "127.0.0.1");
        for (String working :
                List.of(byName + "&sslrootcert=authority.pem", byName.replace("verify-full", "require"))) {
            url = working;
            node(openStore()).put("k", 1).join();
        }
    }

    private void assertUnverified(String tried, String cause) {
        url = tried;
        assertThat(failure(node(openStore()).get("k")).reason())
                .containsSubsequence("could not be verified", cause, "sslrootcert=FILE", "sslmode=require");
    }

    @Nested
    class LeasesTest extends LeasesSuite {
        @Override
        Leases connect(String cluster) {
            return openStore().leases(cluster);
        }

        private ScriptStorage member(long id) {
            ScriptStorage member = node(store);
            member.fence("game", id);
            return member;
        }

        /** Starts a write to "k" that stays inside its transaction until the connection is closed. */
        private CompletableFuture<?> stuckWrite(ScriptStorage writer, Connection blocker) throws SQLException {
            blocker.setAutoCommit(false);
            try (Statement statement = blocker.createStatement()) {
                statement.execute("SELECT FROM stemcall_values FOR UPDATE");
                CompletableFuture<?> write = writer.put("k", "late");
                while (!write.isDone()
                        && !statement
                                .executeQuery("SELECT 1 FROM pg_locks WHERE NOT granted")
                                .next()) {
                    LockSupport.parkNanos(2_000_000);
                }
                return write;
            }
        }

        @Test
        void aWriteCommitsOnlyWhileItsNodesLeaseLasts() throws SQLException {
            long frozenId = leases.join(LONG).join();
            ScriptStorage frozen = member(frozenId);
            ScriptStorage neighbour = member(leases.join(LONG).join());
            frozen.put("k", "in time").join();
            List<CompletableFuture<?>> refused = new ArrayList<>();
            CompletableFuture<?> sharingACommit;
            try (Connection blocker = server.connect(url)) {
                refused.add(stuckWrite(frozen, blocker));
                refused.add(frozen.put("before", 1));
                sharingACommit = neighbour.put("neighbour", 1);
                refused.add(frozen.delete("k"));
                expire(frozenId);
            }
            sharingACommit.join();
            refused.add(frozen.update(List.of("count"), StorageSuite::increment));
            assertThat(refused)
                    .allSatisfy(write ->
                            assertThat(failure(write)).hasMessageContainingAll("Unavailable", "lost its lease"));
            assertThat(frozen.list("", null, 10).join())
                    .containsExactly(new Storage.Entry("k", "in time"), new Storage.Entry("neighbour", 1));
        }

        @Test
        void aNodeLeavesOnlyAfterItsLastWrites() throws SQLException {
            long id = leases.join(LONG).join();
            ScriptStorage leaving = member(id);
            leaving.put("k", "early").join();
            CompletableFuture<?> last;
            try (Connection blocker = server.connect(url)) {
                last = stuckWrite(leaving, blocker);
                var _ = store.leases("game").leave(id);
                assertThat(store.leases("game").renew(id, LONG).join()).containsExactly(id);
            }
            store.close();
            last.join();
            assertThat(leases.renew(id, LONG).join()).isEmpty();
        }

        @Test
        void theRowsOfDeadNodesAreRemoved() throws Exception {
            long dying = leases.join(LONG).join();
            leases.claim("area", dying).join();
            expire(dying);
            leases.holder("another").join();
            try (Connection connection = server.connect(url);
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(
                            "SELECT 1 FROM stemcall_nodes UNION SELECT 1 FROM stemcall_claims")) {
                assertThat(rows.next()).isFalse();
            }
        }
    }
}
