package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.rig.Rig;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.HdrHistogram.Histogram;

/** What finding a rank costs as a leaderboard grows. */
final class Ranks {
    private static final Leaderboards.Board BOARD = new Leaderboards.Board("Wins", "", 0);

    private final Rig rig;
    private final Table table = new Table(
            "A read of a leaderboard, for accounts at random ranks.",
            "",
            "100,000 entries, median",
            "1,000,000 entries, median",
            "Ratio",
            "1,000,000 entries, p99");

    private Ranks(Rig rig) {
        this.rig = rig;
    }

    static List<Table> run(Rig rig) throws Exception {
        Ranks ranks = new Ranks(rig);
        Databases.each(
                rig,
                List.of(
                        (kind, saved) -> ranks.measure(kind + ", random scores", saved, 1_000_000_000),
                        (kind, saved) -> ranks.measure(kind + ", equal scores", saved, 1)));
        return List.of(ranks.table.row("Target", "", "", "at most 2x", "under 5 ms"));
    }

    private void measure(String title, SavedState saved, int scores) {
        Random random = new Random(2);
        Leaderboards boards = saved.leaderboards();
        List<Histogram> get = new ArrayList<>();
        List<Histogram> around = new ArrayList<>();
        int entries = 0;
        for (int size : List.of(rig.count(100_000, 100), rig.count(1_000_000, 1000))) {
            Databases.fill(
                    saved,
                    entries,
                    size,
                    i -> new Write.SubmitScore(
                            BOARD, "p" + i, random.nextInt(scores), null, Leaderboards.Operator.BEST, false));
            entries = size;
            get.add(Databases.time(rig, size, i -> boards.get(BOARD, "p" + i)));
            around.add(Databases.time(rig, size, i -> boards.around(BOARD, "p" + i, 11)));
        }
        table.row(Databases.growth(title + ": get", get.getFirst(), get.getLast()));
        table.row(Databases.growth(title + ": around", around.getFirst(), around.getLast()));
    }
}
