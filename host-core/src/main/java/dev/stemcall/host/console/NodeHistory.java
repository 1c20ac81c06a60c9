package dev.stemcall.host.console;

import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.sync.PropertyTraffic;
import dev.stemcall.host.world.AreaHandle;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A node's figures over the last five minutes, so that a console has plots as soon as it opens. Belongs to the node's thread. */
public final class NodeHistory {
    static final long SAMPLE_MILLIS = 2000;
    private static final int MAX_SAMPLES = 151;

    private final NodeFigures figures;
    private final CommitQueue commits;
    private final Clock clock;
    private final ArrayDeque<NodeReport.Sample> samples = new ArrayDeque<>();
    private final CostWindow handlers;
    private final CostWindow properties;

    public NodeHistory(
            NodeFigures figures, CommitQueue commits, Supplier<List<PropertyTraffic>> propertyTraffic, Clock clock) {
        this.commits = commits;
        this.figures = figures;
        this.clock = clock;
        this.handlers = new CostWindow(this::handlerTotals, clock.epochMillis());
        this.properties = new CostWindow(() -> propertyTotals(propertyTraffic.get()), clock.epochMillis());
    }

    void sample() {
        long now = clock.epochMillis();
        samples.add(new NodeReport.Sample(
                now,
                figures.players(),
                sum(figures.calls().values()),
                figures.traffic().bytesIn(),
                figures.traffic().bytesOut(),
                sum(figures.scriptMillis().values()),
                commits.commits(),
                commits.commitNanos() / 1000));
        if (samples.size() > MAX_SAMPLES) {
            samples.remove();
        }
        handlers.tick(now);
        properties.tick(now);
    }

    NodeReport report(long node, List<AreaHandle> areas, long errors) {
        long now = clock.epochMillis();
        return new NodeReport(
                node,
                figures.players(),
                areas.size(),
                areas.stream().mapToInt(AreaHandle::entityCount).sum(),
                figures.queuedCalls(),
                figures.waitingHandlers(),
                errors,
                List.copyOf(samples),
                handlers.costs(now),
                properties.costs(now));
    }

    private static long sum(Collection<? extends Number> numbers) {
        long sum = 0;
        for (Number number : numbers) {
            sum += number.longValue();
        }
        return sum;
    }

    private Map<String, CostWindow.Total> handlerTotals() {
        Map<String, CostWindow.Total> totals = new HashMap<>();
        figures.scriptMillis().forEach((key, millis) -> {
            boolean fromClients = key.section() == Section.SERVER || key.section() == Section.RELAY;
            long calls =
                    fromClients ? figures.calls().getOrDefault(key.name(), 0).longValue() : 0;
            totals.put(key.section() + "." + key.name(), new CostWindow.Total(calls, millis));
        });
        return totals;
    }

    private static Map<String, CostWindow.Total> propertyTotals(List<PropertyTraffic> traffic) {
        Map<String, CostWindow.Total> totals = new HashMap<>();
        traffic.forEach(each -> totals.put(each.property(), new CostWindow.Total(each.changes(), each.bytes())));
        return totals;
    }
}
