package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.rig.Rig;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** What the database alone costs: loading an account as their number grows, and committing properties. */
final class Saves {
    private static final int ROWS_PER_COMMIT = 200;

    private final Rig rig;
    private final Table loads = new Table(
            "Loading a random account.",
            "",
            "10,000 accounts, median",
            "1,000,000 accounts, median",
            "Ratio",
            "1,000,000 accounts, p99");
    private final Table commits = new Table(
            "Commits of one property for each of " + ROWS_PER_COMMIT + " accounts, one after the other, each on disk.",
            "",
            "Rows a second");

    private Saves(Rig rig) {
        this.rig = rig;
    }

    static List<Table> run(Rig rig) throws Exception {
        Saves saves = new Saves(rig);
        Databases.each(rig, List.of(saves::measure));
        return List.of(saves.loads, saves.commits);
    }

    private static Write gold(int account, long amount) {
        return new Write.Put(
                "player:" + account,
                0,
                "Gold",
                ByteBuffer.allocate(Long.BYTES).putLong(amount).array());
    }

    private void measure(String kind, SavedState saved) {
        int few = rig.count(10_000, ROWS_PER_COMMIT);
        int many = rig.count(1_000_000, 1000);
        Databases.fill(saved, 0, few, account -> gold(account, 0));
        commits.row(kind, Figures.whole(commitRate(saved)));
        Histogram small = Databases.time(rig, few, account -> saved.load("player:" + account));
        Databases.fill(saved, few, many, account -> gold(account, 0));
        loads.row(Databases.growth(kind, small, Databases.time(rig, many, account -> saved.load("player:" + account))));
    }

    private double commitRate(SavedState saved) {
        long start = System.nanoTime();
        long count = 0;
        while (System.nanoTime() - start < rig.seconds(4).toNanos()) {
            long sequence = ++count;
            saved.commit(
                            "node",
                            sequence,
                            IntStream.range(0, ROWS_PER_COMMIT)
                                    .mapToObj(account -> gold(account, sequence))
                                    .toList())
                    .join();
        }
        return 1e9 * (double) (count * ROWS_PER_COMMIT) / (double) (System.nanoTime() - start);
    }
}
