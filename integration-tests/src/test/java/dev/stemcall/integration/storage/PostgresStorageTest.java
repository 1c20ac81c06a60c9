package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.api.Storage;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.integration.services.PostgresServer;
import dev.stemcall.wire.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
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
