package dev.stemcall.host.storage.memory;

import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** One board of a {@link MemoryDatabase}, under its lock. It sorts at each read, which suits the boards of a test. */
final class Ranking {
    /** In the order in which they reached their scores. Their ranks are not set. */
    private final Map<String, Leaderboards.Entry> entries = new LinkedHashMap<>();

    private boolean lowest;

    void submit(Write.SubmitScore submit) {
        lowest = submit.lowest();
        Leaderboards.Entry old = entries.get(submit.account());
        (old == null ? OptionalDouble.of(submit.score()) : submit.applyTo(old.score())).ifPresent(score -> {
            if (old != null && old.score() != score) {
                remove(submit.account());
            }
            entries.put(submit.account(), new Leaderboards.Entry(0, submit.account(), score, submit.data()));
        });
    }

    void remove(String account) {
        entries.remove(account);
    }

    List<Leaderboards.Entry> ranked() {
        List<Leaderboards.Entry> ranked = new ArrayList<>();
        entries.values().stream()
                .sorted(Comparator.comparingDouble(entry -> lowest ? entry.score() : -entry.score()))
                .forEachOrdered(entry -> ranked.add(
                        new Leaderboards.Entry(ranked.size() + 1L, entry.account(), entry.score(), entry.data())));
        return ranked;
    }
}
