package dev.stemcall.host.storage.memory;

import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Leaderboards.Period;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** {@link Leaderboards} in a {@link MemoryDatabase}. */
final class MemoryLeaderboards implements Leaderboards {
    private final MemoryConnection connection;
    private final MemoryDatabase database;

    MemoryLeaderboards(MemoryConnection connection) {
        this.connection = connection;
        this.database = connection.database;
    }

    @Override
    public CompletableFuture<List<Entry>> top(Board board, int count, long offset) {
        return connection.read(
                () -> ranked(board).stream().skip(offset).limit(count).toList());
    }

    @Override
    public CompletableFuture<List<Entry>> among(Board board, List<String> accounts) {
        return connection.read(() -> entries(board, accounts).toList());
    }

    @Override
    public CompletableFuture<List<Entry>> around(Board board, String account, int count) {
        return connection.read(() -> {
            List<Entry> all = ranked(board);
            return entries(board, List.of(account))
                    .flatMap(own -> all.stream().skip(Leaderboards.offsetAround(own.rank(), count, all.size())))
                    .limit(count)
                    .toList();
        });
    }

    @Override
    public CompletableFuture<Long> count(Board board) {
        return connection.read(() -> (long) ranked(board).size());
    }

    @Override
    public CompletableFuture<List<Score>> scoresOf(String account) {
        return connection.read(() -> database.rankings.keySet().stream()
                .flatMap(board ->
                        entries(board, List.of(account)).map(entry -> new Score(board, entry.score(), entry.data())))
                .toList());
    }

    @Override
    public CompletableFuture<List<Period>> periods(String name, long from) {
        return connection.read(() -> {
            NavigableMap<Long, Period> periods = new TreeMap<>();
            boards(name).forEach(board -> periods.put(board.period(), new Period(board.period(), false)));
            database.endedPeriods.stream()
                    .filter(end -> end.name().equals(name))
                    .forEach(end -> periods.put(end.period(), new Period(end.period(), true)));
            return List.copyOf(periods.tailMap(from).values());
        });
    }

    @Override
    public CompletableFuture<List<String>> divisions(String name, long period, String from, int limit) {
        return connection.read(() -> boards(name)
                .filter(board -> board.period() == period && Names.ORDER.compare(board.division(), from) >= 0)
                .map(Board::division)
                .sorted(Names.ORDER)
                .limit(limit)
                .toList());
    }

    private Stream<Board> boards(String name) {
        return database.rankings.keySet().stream().filter(board -> board.name().equals(name));
    }

    private Stream<Entry> entries(Board board, List<String> accounts) {
        return ranked(board).stream().filter(entry -> accounts.contains(entry.account()));
    }

    private List<Entry> ranked(Board board) {
        return database.rankings.getOrDefault(board, new Ranking()).ranked();
    }
}
