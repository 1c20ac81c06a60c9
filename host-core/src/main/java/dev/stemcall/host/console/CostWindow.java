package dev.stemcall.host.console;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Tells how much running totals have risen in about the last minute. Belongs to the node's thread. */
final class CostWindow {
    private static final long ROTATE_MILLIS = 30_000;

    /** How often something has happened, and what that has taken. */
    record Total(long count, long amount) {
        static final Total ZERO = new Total(0, 0);
    }

    private record Snapshot(long millis, Map<String, Total> totals) {}

    private final Supplier<Map<String, Total>> source;
    private Snapshot older;
    private Snapshot newer;

    CostWindow(Supplier<Map<String, Total>> source, long nowMillis) {
        this.source = source;
        this.older = new Snapshot(nowMillis, Map.of());
        this.newer = older;
    }

    void tick(long nowMillis) {
        if (nowMillis - newer.millis() >= ROTATE_MILLIS) {
            older = newer;
            newer = new Snapshot(nowMillis, source.get());
        }
    }

    List<NodeReport.Cost> costs(long nowMillis) {
        List<NodeReport.Cost> costs = new ArrayList<>();
        source.get().forEach((name, now) -> {
            Total before = older.totals().getOrDefault(name, Total.ZERO);
            // A reload starts some totals again.
            Total base = before.count() > now.count() || before.amount() > now.amount() ? Total.ZERO : before;
            if (!now.equals(Total.ZERO)) {
                costs.add(new NodeReport.Cost(
                        name,
                        now.count(),
                        now.amount(),
                        now.count() - base.count(),
                        now.amount() - base.amount(),
                        Math.max(1, nowMillis - older.millis())));
            }
        });
        return costs;
    }
}
