package dev.stemcall.host.console;

import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.host.leaderboards.Period;
import dev.stemcall.host.storage.Leaderboards;
import java.util.List;
import java.util.Map;

/** The page's requests about scores. Any thread but a node's. */
final class LeaderboardsApi {
    private static final int PAGE_SIZE = 50;
    private static final int MAX_DIVISIONS = 200;

    record Row(long rank, String account, double score, Value data) {}

    private final Leaderboards scores;
    private final ClusterQueries cluster;
    private final AuditLog audit;
    private final long waitMillis;

    LeaderboardsApi(Leaderboards scores, ClusterQueries cluster, AuditLog audit, long waitMillis) {
        this.scores = scores;
        this.cluster = cluster;
        this.audit = audit;
        this.waitMillis = waitMillis;
    }

    Map<String, Endpoint> endpoints() {
        return Map.of("boards", this::boards, "scores", this::ranking, "remove-score", this::remove);
    }

    static String periodName(long number) {
        Period period = Period.of(number);
        return period.reset() == Leaderboard.Reset.NEVER ? "All time" : "From " + period.firstDay();
    }

    private static Leaderboards.Board boardOf(ApiRequest request) {
        return new Leaderboards.Board(request.name("name"), request.name("division"), request.number("period"));
    }

    /** A leaderboard's periods, and the divisions of the given one or else of the latest. */
    private Object boards(ApiRequest request) {
        List<Long> periods =
                ClusterQueries.await(scores.periods(request.name("name"), 0), waitMillis).reversed().stream()
                        .map(Leaderboards.Period::period)
                        .toList();
        long period = periods.isEmpty() || periods.contains(request.number("period"))
                ? request.number("period")
                : periods.getFirst();
        List<String> divisions =
                ClusterQueries.await(scores.divisions(request.name("name"), period, "", MAX_DIVISIONS), waitMillis);
        return Map.of(
                "periods",
                periods.stream().map(each -> List.of(each, periodName(each))).toList(),
                "period",
                period,
                "divisions",
                divisions);
    }

    /** A search gives the entries around an account's. */
    private Object ranking(ApiRequest request) {
        Leaderboards.Board board = boardOf(request);
        boolean around = !request.text("search").isEmpty();
        List<Row> found = ClusterQueries.await(
                        around
                                ? scores.around(board, request.name("search"), 11)
                                : scores.top(board, PAGE_SIZE + 1, Math.max(0, request.number("after"))),
                        waitMillis)
                .stream()
                .map(entry -> new Row(entry.rank(), entry.account(), entry.score(), Value.ofStored(entry.data())))
                .toList();
        Page<Row> page = Page.of(found, PAGE_SIZE, row -> Long.toString(row.rank()));
        return Map.of(
                "rows",
                page.rows(),
                "next",
                page.next(),
                "total",
                ClusterQueries.await(scores.count(board), waitMillis));
    }

    private Object remove(ApiRequest request) {
        Leaderboards.Board board = boardOf(request);
        String detail = (board.name() + " " + board.division()).strip() + ": " + periodName(board.period());
        return audit.record(
                request.operator(),
                "remove score",
                request.account(),
                detail,
                () -> cluster.ask(new Query.RemoveScore(board, request.account())));
    }
}
