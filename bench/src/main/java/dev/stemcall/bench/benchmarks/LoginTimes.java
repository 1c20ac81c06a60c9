package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.load.StemcallDialect;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.HdrHistogram.Histogram;

/** How long a saved account takes to log in, as their number grows. */
final class LoginTimes {
    private LoginTimes() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException, SQLException {
        int few = rig.count(10_000, 100);
        int many = rig.count(1_000_000, 1000);
        try (Running small = start(rig, few);
                Running large = start(rig, many)) {
            Random random = new Random(1);
            List<Histogram> nanos = List.of(new Histogram(3), new Histogram(3));
            int samples = rig.count(3000, 10);
            for (int i = -samples; i < samples; i++) {
                if (i == 0) {
                    nanos.forEach(Histogram::reset);
                }
                nanos.get(0).recordValue(logIn(small, random.nextInt(few)));
                nanos.get(1).recordValue(logIn(large, random.nextInt(many)));
            }
            return List.of(new Table(
                            "From opening a socket to Welcome, for a random saved account. Two hosts take turns.",
                            "",
                            "10,000 accounts, median",
                            "1,000,000 accounts, median",
                            "Ratio",
                            "1,000,000 accounts, p99")
                    .row(Databases.growth("SQLite", nanos.get(0), nanos.get(1))));
        }
    }

    private static Running start(Rig rig, int accounts) throws IOException, InterruptedException, SQLException {
        Running host = rig.launch("run", rig.project("bench/scripts/transfers/groovy"));
        logIn(host, 0);
        try (Connection database = DriverManager.getConnection(
                        "jdbc:sqlite:" + host.folder().resolve("data/stemcall.db"));
                Statement statement = database.createStatement()) {
            // Every other account gets the three rows of account 0.
            int rows = statement.executeUpdate("""
                    CREATE TEMP VIEW names AS
                        WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d) SELECT i FROM n;
                    INSERT INTO stemcall_identities SELECT CAST(i AS BLOB), CAST(i AS BLOB), 0 FROM names;
                    INSERT INTO stemcall_saved SELECT CAST('player:' || i AS BLOB), entity, property, value
                        FROM names, (SELECT * FROM stemcall_saved WHERE owner = CAST('player:0' AS BLOB))""".formatted(accounts));
            if (rows != 3 * (accounts - 1)) {
                throw new IllegalStateException("the accounts were not copied: " + rows + " rows");
            }
        }
        return host;
    }

    private static long logIn(Running host, int account) throws IOException {
        try (Crowd crowd = new Crowd(host.port(), new StemcallDialect(false, _ -> String.valueOf(account)))) {
            long start = System.nanoTime();
            crowd.growTo(1);
            return System.nanoTime() - start;
        }
    }
}
