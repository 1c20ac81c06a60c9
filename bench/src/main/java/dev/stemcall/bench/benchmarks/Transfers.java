package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.ClosedLoop;
import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.load.OpenLoop;
import dev.stemcall.bench.load.StemcallDialect;
import dev.stemcall.bench.rig.Contender;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.HdrHistogram.Histogram;

/** Gold that moves between saved players, with each answer waiting for the disk. */
final class Transfers {
    private static final int CUSTOMERS = 200;
    private static final int BYSTANDERS = 100;
    private static final int CALLS_A_SECOND = 15_000;
    private static final int ROUNDS = 3;

    /** The same transfer, of a property that is not saved and of one that is. */
    private static final List<String> CALLS = List.of("Pretend", "Transfer");

    private Transfers() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException, SQLException {
        Table rates = new Table(
                "Transfers a second between two of 200 players, each of whom waits until its last one is on disk. The bare loop makes one synced SQLite commit for each.",
                "",
                "Stemcall",
                "bare loop",
                "Ratio");
        Table waits = new Table(
                "The waits of 100 players who save nothing, beside 10,000 transfers a second.",
                "",
                "beside unsaved transfers, p50",
                "p99",
                "beside saved transfers, p50",
                "p99");
        for (Contender backend : rig.backends()) {
            try (Running host = rig.launch("run", rig.project("bench/scripts/transfers/" + backend));
                    Crowd crowd = new Crowd(host.port(), new StemcallDialect(false, String::valueOf))) {
                ClosedLoop load = new ClosedLoop(crowd.growTo(CUSTOMERS), "Transfer", 0, 1, 1);
                crowd.growTo(CUSTOMERS + BYSTANDERS);
                Duration warmUp = rig.seconds(backend == Contender.JS ? 10 : 4);
                load.run(warmUp);
                for (String call : CALLS) {
                    bystanders(crowd, call, warmUp);
                }
                host.pin();
                List<Double> hosted = new ArrayList<>();
                List<Double> bare = new ArrayList<>();
                for (int round = 0; round < ROUNDS; round++) {
                    hosted.add(load.run(rig.seconds(2)));
                    bare.add(bareRate(rig.project().resolve("bare.db"), rig.seconds(1)));
                }
                rates.row(
                        backend.title(),
                        Figures.whole(Figures.median(hosted)),
                        Figures.whole(Figures.median(bare)),
                        Figures.ratio(Figures.median(hosted), Figures.median(bare)));

                waits.row(waitsOf(backend, crowd, rig.seconds(2)));
            }
        }
        return List.of(rates.row("Target", "", "", "at least 3x"), waits);
    }

    /** The two loads take turns, and each percentile is the median of the rounds. */
    private static List<String> waitsOf(Contender backend, Crowd crowd, Duration duration) throws IOException {
        Map<String, List<Histogram>> rounds = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (String call : CALLS) {
                rounds.computeIfAbsent(call, _ -> new ArrayList<>()).add(bystanders(crowd, call, duration));
            }
        }
        List<String> cells = new ArrayList<>(List.of(backend.title()));
        for (List<Histogram> nanos : rounds.values()) {
            for (int percent : List.of(50, 99)) {
                cells.add(Figures.millis(Figures.median(nanos.stream()
                        .map(each -> (double) each.getValueAtPercentile(percent))
                        .toList())));
            }
        }
        return cells;
    }

    private static Histogram bystanders(Crowd crowd, String call, Duration duration) throws IOException {
        return new OpenLoop(crowd, call, 1, CALLS_A_SECOND, duration)
                .timingFrom(CUSTOMERS)
                .run();
    }

    private static double bareRate(Path file, Duration duration) throws SQLException {
        try (Connection database =
                        DriverManager.getConnection("jdbc:sqlite:" + file + "?journal_mode=WAL&synchronous=FULL");
                Statement setUp = database.createStatement()) {
            setUp.executeUpdate("""
                    CREATE TABLE gold (player integer PRIMARY KEY, amount integer);
                    WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT %d) INSERT INTO gold SELECT i, 1000000 FROM n""".formatted(CUSTOMERS));
            database.setAutoCommit(false);
            try (PreparedStatement add =
                    database.prepareStatement("UPDATE gold SET amount = amount + ? WHERE player = ?")) {
                Random random = new Random(1);
                long start = System.nanoTime();
                long count = 0;
                for (; System.nanoTime() - start < duration.toNanos(); count++) {
                    for (int amount = -1; amount <= 1; amount += 2) {
                        add.setInt(1, amount);
                        add.setInt(2, random.nextInt(CUSTOMERS));
                        add.executeUpdate();
                    }
                    database.commit();
                }
                return 1e9 * (double) count / (double) (System.nanoTime() - start);
            }
        }
    }
}
