package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Leaderboards.Board;
import dev.stemcall.host.storage.Leaderboards.Entry;
import dev.stemcall.host.storage.Leaderboards.Operator;
import dev.stemcall.host.storage.Leaderboards.Period;
import dev.stemcall.host.storage.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The contract of {@link Leaderboards}. */
abstract class LeaderboardsSuite {
    private static final Board WINS = new Board("Wins", "", 0);

    private final StorageSuite database;
    private Leaderboards boards;
    private long sequence;

    LeaderboardsSuite(StorageSuite database) {
        this.database = database;
    }

    @BeforeEach
    void connect() {
        boards = database.store.saved().leaderboards();
    }

    private void commit(Write... writes) {
        var _ = database.store.saved().commit("node", ++sequence, List.of(writes));
    }

    private static Write submit(String account, double score, Operator operator, int data) {
        return new Write.SubmitScore(WINS, account, score, new byte[] {(byte) data}, operator, false);
    }

    private static List<String> show(CompletableFuture<List<Entry>> entries) {
        return entries.join().stream()
                .map(entry -> entry.rank() + " " + entry.account() + " " + entry.score() + " " + entry.data()[0])
                .toList();
    }

    @Test
    void operatorsChooseTheScoreAndTheEarlierOfEqualsRanksFirst() {
        assertThat(boards.top(WINS, 5, 0).join()).isEmpty();
        commit(
                submit("zed", 5, Operator.BEST, 1),
                submit("ann", 5, Operator.BEST, 1),
                submit("bob", 9, Operator.BEST, 1));
        commit(
                submit("zed", 5, Operator.BEST, 2),
                submit("zed", 4, Operator.BEST, 3),
                submit("bob", 5, Operator.LATEST, 4),
                submit("ann", 0, Operator.SUM, 5),
                submit("cy", -0.0, Operator.SUM, 6),
                submit("di", 1, Operator.SUM, 7),
                submit("di", -2.5, Operator.SUM, 8));
        assertThat(show(boards.top(WINS, 2, 0))).containsExactly("1 zed 5.0 1", "2 ann 5.0 5");
        assertThat(show(boards.top(WINS, 9, 2))).containsExactly("3 bob 5.0 4", "4 cy 0.0 6", "5 di -1.5 8");
        assertThat(boards.top(WINS, 9, 5).join()).isEmpty();
        assertThat(boards.around(WINS, "bob", 3).join()).extracting(Entry::rank).containsExactly(2L, 3L, 4L);
        assertThat(boards.around(WINS, "zed", 3).join()).extracting(Entry::rank).containsExactly(1L, 2L, 3L);
        assertThat(boards.around(WINS, "di", 3).join()).extracting(Entry::rank).containsExactly(3L, 4L, 5L);
        assertThat(boards.around(WINS, "nobody", 3).join()).isEmpty();
        assertThat(boards.among(WINS, List.of("di", "nobody", "ann", "di")).join())
                .extracting(Entry::rank)
                .containsExactly(2L, 5L);

        commit(new Write.RemoveScore(WINS, "ann"), new Write.SubmitScore(WINS, "cy", -1, null, Operator.BEST, true));
        assertThat(boards.get(WINS, "ann").join()).isNull();
        assertThat(boards.top(WINS, 9, 0).join()).extracting(Entry::account).containsExactly("di", "cy", "zed", "bob");
        assertThat(boards.scoresOf("zed").join()).hasSize(1);
    }

    @Test
    void divisionsAndPeriodsAreBoardsOfTheirOwn() {
        List<Board> all = List.of(new Board("Lap", "", 7), new Board("Lap", "eu", 7), new Board("Lap", "eu", 14), WINS);
        all.forEach(board -> commit(new Write.SubmitScore(board, "ann", 1, null, Operator.SUM, true)));
        commit(new Write.EndPeriod("Lap", 7), new Write.EndPeriod("Lap", 7), new Write.EndPeriod("Lap", 0));
        assertThat(boards.scoresOf("ann").join())
                .containsExactlyInAnyOrderElementsOf(all.stream()
                        .map(board -> new Leaderboards.Score(board, 1, null))
                        .toList());
        assertThat(boards.periods("Lap", 0).join())
                .containsExactly(new Period(0, true), new Period(7, true), new Period(14, false));
        assertThat(boards.periods("Lap", 8).join()).hasSize(1);
        assertThat(boards.divisions("Lap", 7, "", 5).join()).containsExactly("", "eu");
        assertThat(boards.top(all.getFirst(), 5, 0).join()).hasSize(1);
    }

    /** Enough entries for a tree of three levels, which then shrinks to nothing. The model sorts a plain list. */
    @Test
    void ranksAgreeWithASortedListAsABoardGrowsAndEmpties() {
        Random random = new Random(17);
        Map<String, Integer> model = new LinkedHashMap<>();
        for (int round = 0; round < 8; round++) {
            List<Write> writes = new ArrayList<>();
            for (int i = 0; round < 4 && i < 1500; i++) {
                String account = "p" + random.nextInt(20_000);
                int score = round == 1 ? i : random.nextInt(7) - 3;
                writes.add(submit(account, score, Operator.LATEST, 0));
                if (!Integer.valueOf(score).equals(model.get(account))) {
                    model.remove(account);
                    model.put(account, score);
                }
            }
            List<String> before = ranked(model);
            for (String account : before.subList(0, Math.min(before.size(), round < 4 ? 60 : 1800))) {
                writes.add(new Write.RemoveScore(WINS, account));
                model.remove(account);
            }
            commit(writes.toArray(Write[]::new));

            List<String> expected = ranked(model);
            assertThat(boards.count(WINS).join()).isEqualTo(expected.size());
            List<Entry> paged = new ArrayList<>();
            for (int offset = 0; offset < expected.size(); offset += 499) {
                paged.addAll(boards.top(WINS, 499, offset).join());
            }
            assertThat(paged.stream().map(Entry::account).toList()).isEqualTo(expected);
            List<String> some =
                    expected.stream().filter(_ -> random.nextInt(50) == 0).toList();
            assertThat(boards.among(WINS, some).join().stream().map(entry -> expected.get((int) entry.rank() - 1)))
                    .isEqualTo(some);
        }
        assertThat(model).isEmpty();
        commit(submit("ann", 1, Operator.BEST, 0));
        assertThat(show(boards.top(WINS, 9, 0))).containsExactly("1 ann 1.0 0");
    }

    private static List<String> ranked(Map<String, Integer> scores) {
        return scores.keySet().stream()
                .sorted(Comparator.comparingInt(account -> -scores.get(account)))
                .toList();
    }
}
